; expect: invalid alignment
; A misaligned load may trap.
target triple = "riscv64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %v = load i32, ptr %p, align 2
  ret i32 %v
}
