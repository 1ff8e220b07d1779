; expect: invalid value
; The narrow shift loses the top bit.
define i64 @src(i32 %x) {
  %w = zext i32 %x to i64
  %s = add i64 %w, %w
  ret i64 %s
}

define i64 @tgt(i32 %x) {
  %a = shl i32 %x, 1
  %s = zext i32 %a to i64
  ret i64 %s
}
