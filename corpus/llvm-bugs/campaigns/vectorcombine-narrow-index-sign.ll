; expect: invalid
; https://github.com/llvm/llvm-project/issues/212468
; A narrow lane index is read as signed.
; The target is from `opt-22 -S -passes=vector-combine`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(ptr dereferenceable(32) %p0, ptr %v1) {
entry:
  %0 = getelementptr i8, ptr %v1, i64 1
  %1 = load <2 x i32>, ptr %0, align 1
  %2 = insertelement <2 x i32> %1, i32 0, i1 true
  store <2 x i32> %2, ptr %0, align 1
  %v7 = load i32, ptr %v1, align 1
  ret i32 %v7
}

define i32 @tgt(ptr dereferenceable(32) %p0, ptr %v1) {
entry:
  %0 = getelementptr i8, ptr %v1, i64 1
  %1 = getelementptr inbounds <2 x i32>, ptr %0, i1 false, i1 true
  store i32 0, ptr %1, align 1
  %v7 = load i32, ptr %v1, align 1
  ret i32 %v7
}
