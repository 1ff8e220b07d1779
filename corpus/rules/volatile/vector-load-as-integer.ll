; expect: valid
; A device answers with the same bits, however they are cut into lanes.
define <2 x i8> @src() {
  %a = alloca i16
  store i16 0, ptr %a
  %v = load volatile <2 x i8>, ptr %a
  ret <2 x i8> %v
}

define <2 x i8> @tgt() {
  %a = alloca i16
  store i16 0, ptr %a
  %w = load volatile i16, ptr %a
  %v = bitcast i16 %w to <2 x i8>
  ret <2 x i8> %v
}
