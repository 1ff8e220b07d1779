; expect: valid
; 128 bytes below the stack pointer are safe.
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i64 %x) {
  ret i64 %x
}
