; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0xAB2CA9F9800006E6FFFF80001D7F0000 to <8 x i16>
  %b = bitcast i128 u0x5D20BBFFFFFFA97FFF0030 to <8 x i16>
  %r = call <16 x i8> @llvm.x86.sse2.packsswb.128(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <16 x i8> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x00005D7FFFA97F308080807FFF807F00
}
