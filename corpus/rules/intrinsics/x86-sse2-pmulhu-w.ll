; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0xFF9D0014004B73915AFF0000FFFFFFA6 to <8 x i16>
  %b = bitcast i128 u0xFFFF00000058FFFFCE9B7ED0D4B50042 to <8 x i16>
  %r = call <8 x i16> @llvm.x86.sse2.pmulhu.w(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <8 x i16> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0xFF9C00000000739049700000D4B40041
}
