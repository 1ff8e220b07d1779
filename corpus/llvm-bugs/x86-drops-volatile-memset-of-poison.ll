; expect: invalid volatile
; A volatile memset of poison makes no access.
; The assembly is from `llc-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @f(ptr %v13) {
entry:
  call void @llvm.memset.p0.i64(ptr %v13, i8 poison, i64 12, i1 true)
  ret void
}
