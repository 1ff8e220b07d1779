; expect: invalid alignment
; A volatile i128 load becomes an ldp whatever its alignment, which faults under strict alignment.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define i128 @f(ptr %p) "target-features"="+strict-align" {
  %v = load volatile i128, ptr %p, align 1
  ret i128 %v
}
