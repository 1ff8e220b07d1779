target triple = "riscv64-unknown-linux-gnu"

define i64 @fires(i32 %x, i32 %y) {
  %word = add i32 %x, %y
  %r = sext i32 %word to i64
  ret i64 %r
}

define i64 @fires-on-parameters(i32 signext %x, i32 signext %y) {
  %word = xor i32 %x, %y
  %r = sext i32 %word to i64
  ret i64 %r
}

define i64 @already-extended(i32 %x, i32 %y) {
  %word = xor i32 %x, %y
  %r = sext i32 %word to i64
  ret i64 %r
}
