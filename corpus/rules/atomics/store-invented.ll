; expect: invalid
; Another thread may see the 1.

define void @src(ptr %p) {
  store atomic i32 2, ptr %p monotonic, align 4
  ret void
}

define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  store atomic i32 2, ptr %p monotonic, align 4
  ret void
}
