; expect: invalid value
; The first byte counts most for `memcmp`, and least in a little-endian number.

declare i32 @memcmp(ptr, ptr, i64)

define i1 @src(ptr %p, ptr %q) {
  %r = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %c = icmp slt i32 %r, 0
  ret i1 %c
}

define i1 @tgt(ptr %p, ptr %q) {
  %a = load i16, ptr %p, align 1
  %b = load i16, ptr %q, align 1
  %c = icmp ult i16 %a, %b
  ret i1 %c
}
