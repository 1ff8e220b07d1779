; expect: invalid
; Two loads make no promise to each other.

define i1 @src(ptr %p, ptr %q) {
  %a = load i32, ptr %p, align 4, !alias.scope !23
  %b = load i32, ptr %q, align 4, !noalias !23
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

define i1 @tgt(ptr %p, ptr %q) {
  %a = load i32, ptr %p, align 4, !alias.scope !23
  %b = load i32, ptr %q, align 4, !noalias !23
  %c = icmp eq ptr %p, %q
  ret i1 false
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
