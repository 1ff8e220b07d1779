; expect: invalid
; A parameter gets `dereferenceable` from an access at an offset from it.
; The target is from `opt-22 -S -passes=attributor`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %p0) {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 13
  call void @llvm.memset.p0.i64(ptr %v0, i8 0, i64 0, i1 false)
  %v3 = load i64, ptr %v0, align 1
  ret void
}

define void @tgt(ptr nofree nonnull writeonly nocapture dereferenceable(8) %p0) mustprogress nofree norecurse nosync nounwind willreturn argmemonly writeonly {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 13
  call void @llvm.memset.p0.i64(ptr noundef nonnull writeonly nocapture dereferenceable(8) %v0, i8 noundef 0, i64 noundef 0, i1 noundef false) nofree willreturn writeonly
  ret void
}
