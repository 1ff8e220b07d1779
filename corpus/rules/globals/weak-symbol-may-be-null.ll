; expect: invalid value
; Nothing need define an `extern_weak` symbol.

declare extern_weak void @hook()

define i1 @src() {
  %there = icmp ne ptr @hook, null
  ret i1 %there
}

define i1 @tgt() {
  ret i1 true
}
