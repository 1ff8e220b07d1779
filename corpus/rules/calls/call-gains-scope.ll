; expect: invalid
; The callee may write what the store does.
declare void @g()

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  call void @g()
  ret void
}

define void @tgt(ptr %p) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  call void @g() , !noalias !23
  ret void
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
