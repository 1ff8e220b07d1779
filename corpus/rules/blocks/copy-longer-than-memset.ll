; expect: invalid
; The copy may go past what was set.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 %m, i1 false)
  ret void
}

define void @tgt(ptr noalias %p, ptr noalias %q, i64 %n, i64 %m) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %q, i8 7, i64 %m, i1 false)
  ret void
}
