; expect: valid
; Whoever read the atomic store would race with the plain one.
define void @src(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  fence release
  store i32 2, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  fence release
  store i32 2, ptr %p
  ret void
}
