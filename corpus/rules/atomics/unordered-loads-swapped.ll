; expect: valid
; Unordered loads have no order.

define i32 @src(ptr %p, ptr %q) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %q unordered, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}

define i32 @tgt(ptr %p, ptr %q) {
  %b = load atomic i32, ptr %q unordered, align 4
  %a = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}
