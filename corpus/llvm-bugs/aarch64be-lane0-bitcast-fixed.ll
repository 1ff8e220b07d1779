; expect: valid
; The assembly is from `llc-19 -mtriple=aarch64_be-unknown-linux-gnu -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define i64 @first_lane_bits(i16 %x) {
  %v = insertelement <4 x i16> undef, i16 %x, i32 0
  %bits = bitcast <4 x i16> %v to i64
  ret i64 %bits
}
