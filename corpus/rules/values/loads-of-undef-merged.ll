; expect: valid
; Two loads of undef may agree.

define i32 @src(ptr %p) {
  %a = load i32, ptr %p, align 4
  %b = load i32, ptr %p, align 4
  %r = xor i32 %a, %b
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p, align 4
  %r = xor i32 %a, %a
  ret i32 %r
}
