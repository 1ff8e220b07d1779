target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p) {
  %whole = load i32, ptr %p, align 2
  %shifted = lshr i32 %whole, 16
  %high = trunc i32 %shifted to i16
  ret i16 %high
}
