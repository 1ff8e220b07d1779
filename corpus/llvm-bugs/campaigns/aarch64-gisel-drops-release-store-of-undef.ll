; expect: invalid
; GlobalISel drops a release store of poison.
; The target is from `llc-22 -O2 -global-isel -global-isel-abort=0`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %v8) {
entry:
  store atomic i32 poison, ptr %v8 release, align 4
  ret void
}
