; expect: valid
; A table of absolute addresses of 32 bits.
target triple = "riscv64-unknown-linux-gnu"

define i64 @f(i2 %x) {
  switch i2 %x, label %other [i2 0, label %zero]
zero:
  ret i64 7
other:
  ret i64 9
}
