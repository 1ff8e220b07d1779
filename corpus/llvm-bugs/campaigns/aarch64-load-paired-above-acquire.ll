; expect: invalid
; A load rises above an acquire, to pair with an earlier one.
; The target is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr %p0, ptr %v2) "target-features"="+lse,+strict-align" {
entry:
  %v0 = load i32, ptr %p0, align 4
  %v1 = zext i32 %v0 to i64
  %v3 = load atomic i32, ptr %v2 acquire, align 4
  %v4 = getelementptr i8, ptr %p0, i64 4
  %v5 = load i32, ptr %v4, align 4
  %v6 = zext i32 %v5 to i64
  %v8 = or i64 %v1, %v6
  ret i64 %v8
}
