target triple = "riscv64-unknown-linux-gnu"

define i32 @fires(i32 %x, i64 %y) {
  %wide = sext i32 %x to i64
  %sum = add i64 %wide, %y
  %r = trunc i64 %sum to i32
  ret i32 %r
}

define i64 @upper-bits-dead(i32 %x, i64 %y) {
  %wide = sext i32 %x to i64
  %sum = add i64 %wide, %y
  ret i64 %sum
}
