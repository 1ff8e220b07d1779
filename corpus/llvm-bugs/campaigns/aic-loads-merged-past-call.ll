; expect: invalid
; Two loads become one above a call that may not return.
; The target is from `opt-22 -S -passes=aggressive-instcombine`.
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

declare i32 @f.callee0() readnone

define i64 @src(ptr %p0) {
entry:
  %v0 = load i32, ptr %p0, align 4
  %v1 = zext i32 %v0 to i64
  %v2 = shl i64 %v1, 32
  %v3 = call i32 @f.callee0()
  %v4 = getelementptr i8, ptr %p0, i64 4
  %v5 = load i32, ptr %v4, align 1
  %v6 = zext i32 %v5 to i64
  %v7 = or i64 %v2, %v6
  ret i64 %v7
}

define i64 @tgt(ptr %p0) {
entry:
  %v0 = load i64, ptr %p0, align 4
  %v3 = call i32 @f.callee0()
  ret i64 %v0
}
