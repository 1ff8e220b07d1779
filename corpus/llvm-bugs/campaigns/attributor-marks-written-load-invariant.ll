; expect: invalid
; https://github.com/llvm/llvm-project/issues/147706
; A load gets `!invariant.load` although the function may write its bytes.
; The target is from `opt-22 -S -passes=attributor`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @src(ptr %p0, ptr %v0) {
entry:
  store i8 0, ptr %v0, align 8
  %v8 = getelementptr i8, ptr %p0, i64 8
  %v9 = load i16, ptr %v8, align 1
  ret i16 %v9
}

define i16 @tgt(ptr nofree readonly nocapture %p0, ptr nofree noundef nonnull writeonly align 8 nocapture dereferenceable(1) %v0) mustprogress nofree norecurse nosync nounwind willreturn argmemonly {
entry:
  store i8 0, ptr %v0, align 8
  %v8 = getelementptr i8, ptr %p0, i64 8
  %v9 = load i16, ptr %v8, align 1, !invariant.load !0
  ret i16 %v9
}

!0 = !{}
