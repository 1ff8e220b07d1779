; expect: invalid value
; A callee may change the high half of v8.
target triple = "aarch64-unknown-linux-gnu"

declare void @g()
define <2 x i64> @f(<2 x i64> %x) nounwind {
  call void @g()
  ret <2 x i64> %x
}
