; expect: invalid
; The stores may overlap.

define void @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4
  store i32 2, ptr %q, align 4
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !alias.scope !23
  store i32 2, ptr %q, align 4, !noalias !23
  ret void
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
