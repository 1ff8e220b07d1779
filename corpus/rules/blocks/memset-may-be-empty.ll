; expect: invalid
; With a length of zero the old byte stays.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i8 @src(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  %v = load i8, ptr %p, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 7, i64 %n, i1 false)
  %v = load i8, ptr %p, align 1
  ret i8 7
}
