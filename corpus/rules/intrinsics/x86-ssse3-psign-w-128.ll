; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0xAE817FFFD0443D27C221FFE8FFFF9276 to <8 x i16>
  %b = bitcast i128 u0x8CFFC54272153E7FFF26A026EE807C to <8 x i16>
  %r = call <8 x i16> @llvm.x86.ssse3.psign.w.128(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <8 x i16> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0xAE818001D0443D27C221FFE8FFFF6D8A
}
