; expect: valid
; The slot only ever holds the constant.
@c = constant [4 x i8] c"abcd"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i8 @src(i64 %i) {
  %a = alloca i32, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @c, i64 4, i1 false)
  %q = getelementptr inbounds i8, ptr %a, i64 %i
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(i64 %i) {
  %q = getelementptr inbounds i8, ptr @c, i64 %i
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
