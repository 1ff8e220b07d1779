; expect: invalid
; Unordered loads need not be coherent.

define i32 @src(ptr %p) {
  %a = load atomic i32, ptr %p monotonic, align 4
  %b = load atomic i32, ptr %p monotonic, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %a = load atomic i32, ptr %p unordered, align 4
  %b = load atomic i32, ptr %p unordered, align 4
  %r = sub i32 %b, %a
  ret i32 %r
}
