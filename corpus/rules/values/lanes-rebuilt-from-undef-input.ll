; expect: never-valid
; If %x is undef, both lanes of the source still come from one value of it. Those of the target do not.

define <2 x i8> @src(i8 %x) {
  %wide = sext i8 %x to i16
  %v = bitcast i16 %wide to <2 x i8>
  ret <2 x i8> %v
}

define <2 x i8> @tgt(i8 %x) {
  %sign = ashr i8 %x, 7
  %low = insertelement <2 x i8> poison, i8 %x, i32 0
  %v = insertelement <2 x i8> %low, i8 %sign, i32 1
  ret <2 x i8> %v
}
