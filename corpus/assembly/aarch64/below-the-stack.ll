; expect: invalid bounds
; There is no red zone.
target triple = "aarch64-unknown-linux-gnu"

declare void @g()
define double @f(double %x) nounwind {
  call void @g()
  ret double %x
}
