; expect: valid
; The assembly is from `llc-22 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define void @mirror(ptr %src, ptr %dst) {
  %v = load volatile i128, ptr %src, align 16
  store i128 %v, ptr %dst, align 16
  ret void
}
