; expect: invalid value
; The start of the slot is junk.
target triple = "aarch64_be-unknown-linux-gnu"

define i8 @f([8 x i64] %r, i8 %x) {
  ret i8 %x
}
