; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x2C700000000AF137FFFFFFF9108 to <8 x i16>
  %b = bitcast i128 u0x40D537190000FFFFFFFFFFFF7FFF8000 to <8 x i16>
  %r = call <8 x i16> @llvm.x86.ssse3.phsub.sw.128(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <8 x i16> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0xF644FFFF0000800002C700007FFF9109
}
