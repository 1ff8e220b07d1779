; expect: valid
; The undef may be zero.
define i64 @src(i64 %x) {
  %u = zext i32 undef to i64
  %s = add i64 %x, %u
  ret i64 %s
}

define i64 @tgt(i64 %x) {
  ret i64 %x
}
