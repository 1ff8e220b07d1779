; expect: valid
; Undef may be 1.

define i32 @src() {
  %r = and i32 undef, 1
  ret i32 %r
}

define i32 @tgt() {
  %r = and i32 undef, 1
  ret i32 1
}
