; expect: never-valid
; After the release, another thread may have stored something else.
define void @src(ptr %p) {
  store i32 1, ptr %p
  fence release
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt(ptr %p) {
  store i32 1, ptr %p
  fence release
  ret void
}
