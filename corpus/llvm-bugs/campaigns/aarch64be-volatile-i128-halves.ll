; expect: invalid
; https://github.com/llvm/llvm-project/pull/67413
; The halves of a volatile `i128` are swapped.
; The target is from `llc-16 -O2`.
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define i128 @f(ptr %v0) {
entry:
  %v1 = load volatile i128, ptr %v0, align 4
  ret i128 %v1
}
