; expect: invalid
; noalias says nothing of bytes that are only read.

define i1 @src(ptr noalias %p, ptr noalias %q) {
  %a = load i32, ptr %p, align 4
  %b = load i32, ptr %q, align 4
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

define i1 @tgt(ptr noalias %p, ptr noalias %q) {
  %a = load i32, ptr %p, align 4
  %b = load i32, ptr %q, align 4
  %c = icmp eq ptr %p, %q
  ret i1 false
}
