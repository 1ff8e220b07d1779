; expect: valid
; A sum of a value with itself is its shift.
define i64 @src(i32 %x, i64 %y) {
  %w = zext i32 %x to i64
  %a = add i64 %y, %w
  %s = add i64 %a, %w
  ret i64 %s
}

define i64 @tgt(i32 %x, i64 %y) {
  %w = zext i32 %x to i64
  %a = shl i64 %w, 1
  %s = add i64 %a, %y
  ret i64 %s
}
