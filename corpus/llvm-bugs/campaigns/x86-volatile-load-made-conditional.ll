; expect: invalid
; A volatile load is folded into a `cmov`, which becomes a branch.
; The target is from `llc-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %p0, i1 %x1) {
entry:
  %v0 = load volatile i32, ptr %p0, align 16
  %v4 = select i1 %x1, i32 %v0, i32 0
  ret i32 %v4
}
