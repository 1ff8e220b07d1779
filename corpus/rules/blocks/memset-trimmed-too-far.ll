; expect: invalid
; Byte 4 is not overwritten.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 5
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 32, i1 false)
  store i32 1, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 5
  call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 27, i1 false)
  store i32 1, ptr %p, align 4
  ret void
}
