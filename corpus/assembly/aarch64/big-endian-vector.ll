; expect: valid
; A vector arrives as ldr would load it.
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <4 x i32> %v) {
  store <4 x i32> %v, ptr %p, align 4
  ret void
}
