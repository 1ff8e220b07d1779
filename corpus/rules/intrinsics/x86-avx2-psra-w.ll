; expect: valid
; The result is that of a native run.

define i256 @src() {
  %a = bitcast i256 u0x8B0BE4CD8000141F8000000080008000DD39EEF7000042F23E5B80008ED902C9 to <16 x i16>
  %b = bitcast i128 u0x90009000900090000000000000005 to <8 x i16>
  %r = call <16 x i16> @llvm.x86.avx2.psra.w(<16 x i16> %a, <8 x i16> %b)
  %bits = bitcast <16 x i16> %r to i256
  ret i256 %bits
}

define i256 @tgt() {
  ret i256 u0xFC58FF26FC0000A0FC000000FC00FC00FEE9FF770000021701F2FC00FC760016
}
