; expect: invalid
; The store is outside only one of the load's two scopes.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !alias.scope !25
  store i32 2, ptr %q, align 4, !noalias !23
  %v = load i32, ptr %p, align 4, !alias.scope !25
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !alias.scope !25
  store i32 2, ptr %q, align 4, !noalias !23
  %v = load i32, ptr %p, align 4, !alias.scope !25
  ret i32 1
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!22 = distinct !{!22, !20, !"b"}
!23 = !{!21}
!25 = !{!21, !22}
