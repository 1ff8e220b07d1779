; expect: correct
; https://github.com/llvm/llvm-project/issues/64081
; @tgt is the output of `opt-22 -passes=sroa`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %dst, ptr %src) {
  %tmp = alloca i3, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %src, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %dst, ptr %tmp, i64 1, i1 false)
  ret void
}

define void @tgt(ptr %dst, ptr %src) {
  %tmp = alloca i3, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %src, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %dst, ptr %tmp, i64 1, i1 false)
  ret void
}
