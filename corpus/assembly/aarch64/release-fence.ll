; expect: valid
; A full barrier releases.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
  fence release
  store atomic i32 0, ptr %p monotonic, align 4
  ret void
}
