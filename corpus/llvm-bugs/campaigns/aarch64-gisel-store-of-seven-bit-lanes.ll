; expect: invalid
; GlobalISel stores each lane of an `<8 x i7>` as a byte.
; The target is from `llc-19 -O2 -global-isel -global-isel-abort=0`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %0, <8 x i7> %1) {
entry:
  store <8 x i7> %1, ptr %0, align 8
  ret void
}
