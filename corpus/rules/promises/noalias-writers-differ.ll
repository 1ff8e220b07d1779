; expect: valid
; Both write their first byte.

define i1 @src(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

define i1 @tgt(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %c = icmp eq ptr %p, %q
  ret i1 false
}
