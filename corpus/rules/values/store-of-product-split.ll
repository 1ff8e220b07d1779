; expect: never-valid
; If %x is undef, each half may come from another value of it.
define void @src(ptr %p, i8 %x) {
  %w = zext i8 %x to i16
  %m = mul i16 %w, 257
  store i16 %m, ptr %p
  ret void
}

define void @tgt(ptr %p, i8 %x) {
  %w = zext i8 %x to i16
  %m = mul i16 %w, 257
  %a = trunc i16 %m to i8
  %s = lshr i16 %m, 8
  %b = trunc i16 %s to i8
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %a, ptr %p
  store i8 %b, ptr %q
  ret void
}
