; expect: invalid
; The source is written between the two copies.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr noalias %p, ptr noalias %q) {
  %t = alloca [64 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %q, i64 64, i1 false)
  store i8 1, ptr %q, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %t, i64 64, i1 false)
  ret void
}

define void @tgt(ptr noalias %p, ptr noalias %q) {
  store i8 1, ptr %q, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}
