; expect: invalid
; https://github.com/llvm/llvm-project/issues/225436
; Lane 0 of a big-endian vector ends up in the low bits of the integer.
; With %x = 0x1234 lane 0 is the top 16 bits on a big-endian target, so the IR returns 0x1234 in bits 63-48. The
; assembly returns %x unmoved.
; The assembly is from `llc-22 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define i64 @first_lane_bits(i16 %x) {
  %v = insertelement <4 x i16> undef, i16 %x, i32 0
  %bits = bitcast <4 x i16> %v to i64
  ret i64 %bits
}
