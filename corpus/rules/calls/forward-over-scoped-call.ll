; expect: valid
; The callee stays outside the scope.
declare void @g()

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  call void @g() nosync, !noalias !23
  %v = load i32, ptr %p, align 4, !alias.scope !23
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  call void @g() nosync, !noalias !23
  %v = load i32, ptr %p, align 4, !alias.scope !23
  ret i32 1
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
