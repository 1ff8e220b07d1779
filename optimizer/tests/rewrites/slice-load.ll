target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
  %whole = load i128, ptr %p, align 4
  %first = trunc i128 %whole to i32
  %shifted = lshr i128 %whole, 96
  %second = trunc i128 %shifted to i32
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @not-volatile(ptr %p) {
  %whole = load volatile i128, ptr %p, align 4
  %first = trunc i128 %whole to i32
  %shifted = lshr i128 %whole, 96
  %second = trunc i128 %shifted to i32
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @not-atomic(ptr %p) {
  %whole = load atomic i128, ptr %p seq_cst, align 16
  %first = trunc i128 %whole to i32
  %shifted = lshr i128 %whole, 96
  %second = trunc i128 %shifted to i32
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @alignment-holds(ptr %p) {
  %whole = load i128, ptr %p, align 16
  %first = trunc i128 %whole to i32
  %shifted = lshr i128 %whole, 96
  %second = trunc i128 %shifted to i32
  %sum = add i32 %first, %second
  ret i32 %sum
}
