; expect: invalid
; One byte in the middle is overwritten.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 100000, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 100000, i1 false)
  %m = getelementptr i8, ptr %p, i64 54321
  store i8 0, ptr %m, align 1
  ret void
}
