; expect: invalid
; https://github.com/llvm/llvm-project/pull/208631
; A load is merged with an earlier one, above an acquire.
; The target is from `opt-22 -S -passes=load-store-vectorizer`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <4 x i8> @src(ptr %v6, ptr noundef %v8) {
entry:
  %v7 = load <4 x i8>, ptr %v6, align 4
  %v9 = load atomic i32, ptr %v8 acquire, align 4
  %v10 = load <4 x i8>, ptr %v6, align 4
  ret <4 x i8> %v10
}

define <4 x i8> @tgt(ptr %v6, ptr noundef %v8) {
entry:
  %0 = load <4 x i8>, ptr %v6, align 4
  %v71 = shufflevector <4 x i8> %0, <4 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %v102 = shufflevector <4 x i8> %0, <4 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %v9 = load atomic i32, ptr %v8 acquire, align 4
  ret <4 x i8> %v102
}
