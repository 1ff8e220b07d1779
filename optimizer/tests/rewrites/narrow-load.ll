target triple = "x86_64-unknown-linux-gnu"

define i16 @fires(ptr %p) {
  %whole = load i32, ptr %p, align 2
  %shifted = lshr i32 %whole, 16
  %high = trunc i32 %shifted to i16
  ret i16 %high
}

define i32 @fires-on-mask(ptr %p) {
  %whole = load i32, ptr %p, align 1
  %masked = and i32 %whole, 65280
  ret i32 %masked
}

define i16 @not-volatile(ptr %p) {
  %whole = load volatile i32, ptr %p, align 2
  %shifted = lshr i32 %whole, 16
  %high = trunc i32 %shifted to i16
  ret i16 %high
}

define i16 @not-atomic(ptr %p) {
  %whole = load atomic i32, ptr %p seq_cst, align 4
  %shifted = lshr i32 %whole, 16
  %high = trunc i32 %shifted to i16
  ret i16 %high
}

define i16 @alignment-holds(ptr %p) {
  %whole = load i32, ptr %p, align 4
  %shifted = lshr i32 %whole, 16
  %high = trunc i32 %shifted to i16
  ret i16 %high
}
