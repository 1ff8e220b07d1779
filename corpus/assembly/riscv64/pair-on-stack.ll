; expect: valid
; Two words on the stack keep the alignment of their type.
target triple = "riscv64-unknown-linux-gnu"

define i64 @f([8 x i64] %r, i64 %x, <2 x i64> %v) {
  %e = extractelement <2 x i64> %v, i32 0
  ret i64 %e
}
