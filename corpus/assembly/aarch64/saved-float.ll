; expect: valid
; The low half of v8 survives a call.
target triple = "aarch64-unknown-linux-gnu"

declare void @g()
define double @f(double %x) nounwind {
  call void @g()
  ret double %x
}
