target triple = "riscv64-unknown-linux-gnu"

define i64 @fires(i64 %x, i64 %y) {
  %sum = add i64 %x, %y
  %low = trunc i64 %sum to i32
  %r = sext i32 %low to i64
  ret i64 %r
}

define i64 @upper-bits-dead(i64 %x, i64 %y, ptr %p) {
  %sum = add i64 %x, %y
  %low = trunc i64 %sum to i32
  %r = sext i32 %low to i64
  store i64 %sum, ptr %p, align 8
  ret i64 %r
}
