; expect: invalid
; The load reads the plain store, with one thread alone.
define i32 @src(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p monotonic, align 8
  store i32 1, ptr %p
  %v = load atomic i32, ptr %p monotonic, align 8
  ret i32 %v
}
define i32 @tgt(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p monotonic, align 8
  store i32 1, ptr %p
  ret i32 %x
}
