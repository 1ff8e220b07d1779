; expect: valid
; The caller extends to 32 bits.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i8 signext %x) {
  %r = sext i8 %x to i64
  ret i64 %r
}
