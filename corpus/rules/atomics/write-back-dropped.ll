; expect: invalid
; The store may undo another thread's.

define void @src(ptr %p) {
  %v = load atomic i32, ptr %p monotonic, align 4
  store atomic i32 %v, ptr %p monotonic, align 4
  ret void
}

define void @tgt(ptr %p) {
  %v = load atomic i32, ptr %p monotonic, align 4
  ret void
}
