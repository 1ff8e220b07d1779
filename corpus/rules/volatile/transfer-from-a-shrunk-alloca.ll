; expect: never-invalid
; No device is at the address of an alloca, so a smaller one will do.
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly nocapture, ptr noalias readonly nocapture, i64, i1 immarg) nocallback nofree nounwind willreturn argmemonly

define void @src(ptr %p0) {
entry:
  %v0 = alloca [8 x i32], align 16
  call void @llvm.memmove.p0.p0.i64(ptr %p0, ptr %v0, i64 12, i1 true)
  ret void
}

define void @tgt(ptr %p0) {
entry:
  %v0.sroa.0 = alloca [3 x i32], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p0, ptr align 16 %v0.sroa.0, i64 12, i1 true)
  ret void
}
