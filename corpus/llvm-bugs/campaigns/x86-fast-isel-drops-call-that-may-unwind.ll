; expect: invalid
; FastISel drops an unused call that may unwind.
; The target is from `llc-22 -O0`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @f.callee0() readnone

define void @f() {
entry:
  %v2 = call i32 @f.callee0()
  ret void
}
