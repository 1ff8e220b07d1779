; expect: invalid
; https://github.com/llvm/llvm-project/pull/67413
; A big-endian volatile 128-bit load swaps its halves.
; With the 64-bit words (1, 2) at %src the IR copies (1, 2) to %dst. The assembly writes (2, 1).
; The assembly is from `llc-16 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define void @mirror(ptr %src, ptr %dst) {
  %v = load volatile i128, ptr %src, align 16
  store i128 %v, ptr %dst, align 16
  ret void
}
