; expect: never-invalid
; Whoever read the atomic store would race with the plain one.
define void @src(ptr %p) {
  store i32 1, ptr %p
  store atomic i16 2, ptr %p monotonic, align 2
  ret void
}

define void @tgt(ptr %p) {
  store i32 2, ptr %p
  ret void
}
