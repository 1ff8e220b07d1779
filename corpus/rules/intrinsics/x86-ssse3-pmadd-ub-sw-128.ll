; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x3214407FFF7F00B76C7FFF8980F811AD to <16 x i8>
  %b = bitcast i128 u0x7FDECD3F80FF5B0A00947F00DC7F17C5 to <16 x i8>
  %r = call <8 x i16> @llvm.x86.ssse3.pmadd.ub.sw.128(<16 x i8> %a, <16 x i8> %b)
  %bits = bitcast <8 x i16> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x1626128180010726CA6C7E816908D9A8
}
