; expect: invalid
; A store joins a `memset` below a call that may unwind.
; The target is from `opt-22 -S -passes=memcpyopt`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare i32 @f.callee0() readnone
declare void @llvm.memset.p0.i64(ptr writeonly nocapture, i8, i64, i1 immarg) nocallback nofree nounwind willreturn argmemonly writeonly

define void @src(ptr %p0) {
entry:
  store i8 0, ptr %p0, align 1
  %v4 = call i32 @f.callee0()
  store i8 0, ptr %p0, align 2
  store i8 0, ptr %p0, align 8
  ret void
}

define void @tgt(ptr %p0) {
entry:
  %v4 = call i32 @f.callee0()
  call void @llvm.memset.p0.i64(ptr align 2 %p0, i8 0, i64 1, i1 false)
  ret void
}
