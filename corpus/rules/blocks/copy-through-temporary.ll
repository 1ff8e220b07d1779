; expect: valid
; The temporary only passes the bytes on.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %p, ptr %q) {
  %t = alloca [64 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %q, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %t, i64 64, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}
