; expect: valid
; A byte that a store of i1 wrote is 0 or 1.
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(ptr %p) {
  %v = load i1, ptr %p
  ret i1 %v
}
