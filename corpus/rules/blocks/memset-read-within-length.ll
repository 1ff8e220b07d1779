; expect: valid
; The index is below the length.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i8 @src(ptr %p, i64 %n, i64 %i) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  %c = icmp ult i64 %i, %n
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q, align 1
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}

define i8 @tgt(ptr %p, i64 %n, i64 %i) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  %c = icmp ult i64 %i, %n
  %q = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %q, align 1
  %r = select i1 %c, i8 7, i8 0
  ret i8 %r
}
