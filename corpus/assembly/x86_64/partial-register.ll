; expect: invalid value
; A 16-bit load keeps the rest of %eax.
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %v = load i16, ptr %p, align 2
  %r = zext i16 %v to i32
  ret i32 %r
}
