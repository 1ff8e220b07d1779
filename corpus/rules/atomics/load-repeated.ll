; expect: invalid
; The two loads may read different values.

define i32 @src(ptr %p) {
  %a = load atomic i32, ptr %p monotonic, align 4
  %r = sub i32 %a, %a
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %a = load atomic i32, ptr %p monotonic, align 4
  %b = load atomic i32, ptr %p monotonic, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}
