; expect: invalid
; https://github.com/llvm/llvm-project/pull/95828
; Four unaligned bytes are read with one 32-bit load under strict alignment.
; With %src = 0x1001 the IR load is valid. ldr s0 needs a 4-byte aligned address when alignment checks are on, and
; faults.
; The assembly is from `llc-16 -mtriple=aarch64-unknown-linux-gnu -mattr=+strict-align -O2`.
target triple = "aarch64-unknown-linux-gnu"

define void @widen_pixel(ptr %src, ptr %dst) "target-features"="+strict-align" {
  %px = load <4 x i8>, ptr %src, align 1
  %wide = zext <4 x i8> %px to <4 x i16>
  store <4 x i16> %wide, ptr %dst, align 8
  ret void
}
