; expect: valid
; The load may always read the store before it.

define i32 @src(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret i32 1
}
