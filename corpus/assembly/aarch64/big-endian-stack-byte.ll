; expect: valid
; A byte lies at the end of its slot.
target triple = "aarch64_be-unknown-linux-gnu"

define i8 @f([8 x i64] %r, i8 %x) {
  ret i8 %x
}
