target triple = "riscv64-unknown-linux-gnu"

define i32 @fires(i32 %x, i32 %y) {
  %r = add i32 %x, %y
  ret i32 %r
}
