target triple = "aarch64_be-unknown-linux-gnu"

define i16 @fires-on-big-endian() {
  %word = bitcast <2 x i8> <i8 1, i8 2> to i16
  ret i16 %word
}
