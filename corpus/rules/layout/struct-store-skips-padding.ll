; expect: valid
; The padding becomes undef, so it may keep its zeros.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  store { i8, i32 } { i8 1, i32 2 }, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  %q = getelementptr i8, ptr %p, i64 4
  store i8 1, ptr %p, align 1
  store i32 2, ptr %q, align 4
  ret void
}
