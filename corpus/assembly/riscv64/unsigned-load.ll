; expect: invalid abi
; The result must have its sign extended.
target triple = "riscv64-unknown-linux-gnu"

define signext i32 @f(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
