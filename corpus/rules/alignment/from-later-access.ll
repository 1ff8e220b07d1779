; expect: valid
; The second load is always reached, and would be undefined otherwise.

define i32 @src(ptr %p) {
  %a = load i32, ptr %p, align 1
  %b = load i64, ptr %p, align 8
  ret i32 %a
}

define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p, align 8
  %b = load i64, ptr %p, align 8
  ret i32 %a
}
