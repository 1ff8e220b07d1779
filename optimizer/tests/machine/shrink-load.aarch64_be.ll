target triple = "aarch64_be-unknown-linux-gnu"

define i16 @byte-order(ptr %p) {
  %v1 = load i64, ptr %p, align 8
  %high = lshr i64 %v1, 32
  %sum = add i64 %high, 7
  %r = trunc i64 %sum to i16
  ret i16 %r
}
