; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x7FFF7FFF86C280007FFFFFFF8000FFA2 to <8 x i16>
  %b = bitcast i128 u0x80008DA0FFE5005F0000730200558000 to <8 x i16>
  %r = call <8 x i16> @llvm.x86.sse2.pmulh.w(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <8 x i16> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0xC000C6D0000CFFD00000FFFFFFD5002F
}
