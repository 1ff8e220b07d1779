target triple = "aarch64_be-unknown-linux-gnu"

define i32 @byte-order(ptr %p) {
  %whole = load i128, ptr %p, align 4
  %first = trunc i128 %whole to i32
  %shifted = lshr i128 %whole, 96
  %second = trunc i128 %shifted to i32
  %sum = add i32 %first, %second
  ret i32 %sum
}
