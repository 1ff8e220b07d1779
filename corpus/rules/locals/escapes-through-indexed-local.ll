; expect: invalid
; The index may pick the slot that holds the pointer.
declare void @use(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @src(i64 %i) {
  %x = alloca i32, align 4
  %a = alloca [2 x ptr], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store ptr %x, ptr %a, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  store i32 1, ptr %x, align 4
  call void @use(ptr %q)
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt(i64 %i) {
  %x = alloca i32, align 4
  %a = alloca [2 x ptr], align 8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  store ptr %x, ptr %a, align 8
  %e = getelementptr ptr, ptr %a, i64 %i
  %q = load ptr, ptr %e, align 8
  store i32 1, ptr %x, align 4
  call void @use(ptr %q)
  %v = load i32, ptr %x, align 4
  ret i32 1
}
