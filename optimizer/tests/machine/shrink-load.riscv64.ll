target triple = "riscv64-unknown-linux-gnu"

define i16 @fires(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  %high = lshr i64 %v1, 32
  %sum = add i64 %high, 7
  %r = trunc i64 %sum to i16
  ret i16 %r
}

define i16 @not-volatile(ptr %p) {
  %v1 = load volatile i64, ptr %p, align 8
  %high = lshr i64 %v1, 32
  %sum = add i64 %high, 7
  %r = trunc i64 %sum to i16
  ret i16 %r
}

define i16 @not-atomic(ptr %p) {
  %v1 = load atomic i64, ptr %p acquire, align 8
  %high = lshr i64 %v1, 32
  %sum = add i64 %high, 7
  %r = trunc i64 %sum to i16
  ret i16 %r
}
