; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x5BB7677FFFDEDD800080007FFF0000 to <8 x i16>
  %b = bitcast i128 u0x291499800000007A98AED00000BC98 to <8 x i16>
  %r = call <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16> %a, <8 x i16> %b)
  %bits = bitcast <4 x i32> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0xFA28B722C0008000EB4C000000000000
}
