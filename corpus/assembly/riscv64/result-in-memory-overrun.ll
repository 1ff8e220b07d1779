; expect: invalid bounds
; The fourth word is not part of the result.
target triple = "riscv64-unknown-linux-gnu"

define { i64, i64, i64 } @f(i64 %x) {
  %r = insertvalue { i64, i64, i64 } zeroinitializer, i64 %x, 2
  ret { i64, i64, i64 } %r
}
