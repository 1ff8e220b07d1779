; expect: invalid
; https://github.com/llvm/llvm-project/pull/199592
; An atomic store of two halves is split into plain stores.
; The target is from `llc-22 -O2 -mattr=+m,+a`.
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(float %0, ptr %v0) "target-features"="+m,+a" {
entry:
  %1 = bitcast float %0 to i32
  %2 = zext i32 %1 to i64
  %3 = zext i32 0 to i64
  %4 = shl i64 %3, 32
  %5 = or i64 %4, %2
  store atomic i64 %5, ptr %v0 release, align 8
  ret void
}
