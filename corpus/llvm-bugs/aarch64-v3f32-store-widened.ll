; expect: invalid
; A vector of 12 bytes that arrives on the stack is stored as 16 bytes.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, [8 x double] %registers, <3 x float> %v) {
  store <3 x float> %v, ptr %p, align 16
  ret void
}
