; expect: invalid
; A store sinks below a release, to pair with a later one.
; The target is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p0, i32 %x1, ptr noalias %p2) "target-features"="+lse,+strict-align" {
entry:
  %v0 = getelementptr i32, ptr %p0, i64 6
  store i32 %x1, ptr %v0, align 4
  store atomic i32 0, ptr %p2 release, align 4
  %v4 = getelementptr i8, ptr %p0, i64 28
  store i32 82, ptr %v4, align 4
  ret void
}
