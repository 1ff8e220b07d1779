; expect: invalid
; The plain store changes a byte of what the load reads, with one thread alone.
define i64 @src(ptr %p, i64 %x) {
  store atomic i64 %x, ptr %p monotonic, align 8
  store i8 1, ptr %p
  %v = load atomic i64, ptr %p monotonic, align 8
  ret i64 %v
}
define i64 @tgt(ptr %p, i64 %x) {
  store atomic i64 %x, ptr %p monotonic, align 8
  store i8 1, ptr %p
  ret i64 %x
}
