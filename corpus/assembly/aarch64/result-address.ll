; expect: valid
; The address of the result is in x8.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr sret(i64) %s, i64 %x) {
  store i64 %x, ptr %s, align 8
  ret void
}
