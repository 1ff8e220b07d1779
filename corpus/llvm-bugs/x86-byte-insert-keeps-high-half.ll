; expect: invalid value
; The byte is inserted with movb, and the result is then taken to be extended to 64 bits. The high half of the argument
; is junk.
; The assembly is from `llc-22 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i32 %x, ptr %p, i64 %z) {
  %y = load i8, ptr %p, align 1
  %high = and i32 %x, -256
  %low = zext i8 %y to i32
  %both = or i32 %high, %low
  %wide = zext i32 %both to i64
  %r = add i64 %wide, %z
  ret i64 %r
}
