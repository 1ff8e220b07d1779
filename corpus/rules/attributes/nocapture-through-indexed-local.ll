; expect: invalid
; The index may pick the slot that holds the pointer.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define ptr @src(ptr %p, i64 %i) {
  %a = alloca [2 x ptr], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store ptr %p, ptr %a, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  ret ptr %q
}

define ptr @tgt(ptr nocapture %p, i64 %i) {
  %a = alloca [2 x ptr], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store ptr %p, ptr %a, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  ret ptr %q
}
