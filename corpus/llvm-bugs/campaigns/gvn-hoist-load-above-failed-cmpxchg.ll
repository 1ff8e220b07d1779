; expect: invalid
; https://github.com/llvm/llvm-project/pull/210545
; A load rises above a `cmpxchg` that acquires only when it fails.
; The target is from `opt-22 -S -passes=gvn-hoist`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @src(ptr %p0, i1 %x1) {
entry:
  br i1 %x1, label %b1, label %b2

b1:
  %v1 = getelementptr i32, ptr %p0, i64 7
  %v2 = load i32, ptr %v1, align 4
  ret i64 0

b2:
  %v5 = cmpxchg weak ptr %p0, i32 0, i32 0 syncscope("singlethread") monotonic acquire, align 4
  %v7 = getelementptr i32, ptr %p0, i64 7
  %v8 = load i32, ptr %v7, align 4
  %v11 = zext i32 %v8 to i64
  ret i64 %v11
}

define i64 @tgt(ptr %p0, i1 %x1) {
entry:
  %0 = getelementptr i32, ptr %p0, i64 7
  %v2 = load i32, ptr %0, align 4
  br i1 %x1, label %b1, label %b2

b1:
  %v1 = getelementptr i32, ptr %p0, i64 7
  ret i64 0

b2:
  %v5 = cmpxchg weak ptr %p0, i32 0, i32 0 syncscope("singlethread") monotonic acquire, align 4
  %v7 = getelementptr i32, ptr %p0, i64 7
  %v11 = zext i32 %v2 to i64
  ret i64 %v11
}
