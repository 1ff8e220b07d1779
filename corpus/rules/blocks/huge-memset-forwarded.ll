; expect: valid
; The length does not matter.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i8 @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 4611686018427387904, i1 false)
  %q = getelementptr i8, ptr %p, i64 4294967296
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 4611686018427387904, i1 false)
  %q = getelementptr i8, ptr %p, i64 4294967296
  %v = load i8, ptr %q, align 1
  ret i8 7
}
