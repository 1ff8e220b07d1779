; expect: invalid
; The source returns a value whose halves agree.

define i16 @src(i8 %x) {
  %z = zext i8 %x to i16
  %r = mul i16 %z, 257
  ret i16 %r
}

define i16 @tgt(i8 %x) {
  %z = zext i8 %x to i16
  %s = shl i16 %z, 8
  %r = or i16 %s, %z
  ret i16 %r
}
