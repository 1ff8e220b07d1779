; expect: invalid
; A wide volatile load becomes `ldp` under strict alignment.
; The target is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p1) "target-features"="+lse,+strict-align" {
entry:
  %v3 = load volatile i256, ptr %p1, align 1
  ret void
}
