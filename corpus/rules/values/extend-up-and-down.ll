; expect: valid
; Each of %up and %again is the other plus a constant, without wrapping.

define i64 @src(i32 %x) {
  %up = add nsw i32 %x, 1
  %more = add nsw i32 %up, 1
  %again = add nsw i32 %more, -1
  %wide = sext i32 %again to i64
  ret i64 %wide
}

define i64 @tgt(i32 %x) {
  %up = add nsw i32 %x, 1
  %wide = sext i32 %up to i64
  ret i64 %wide
}
