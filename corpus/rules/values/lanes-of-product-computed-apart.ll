; expect: never-valid
; If %x is undef, each lane may come from another value of it.
define <2 x i8> @src(i8 %x) {
  %w = zext i8 %x to i16
  %m = mul i16 %w, 257
  %v = bitcast i16 %m to <2 x i8>
  ret <2 x i8> %v
}

define <2 x i8> @tgt(i8 %x) {
  %w = zext i8 %x to i16
  %m = mul i16 %w, 257
  %a = trunc i16 %m to i8
  %s = lshr i16 %m, 8
  %b = trunc i16 %s to i8
  %u = insertelement <2 x i8> poison, i8 %a, i32 0
  %v = insertelement <2 x i8> %u, i8 %b, i32 1
  ret <2 x i8> %v
}
