; expect: invalid
; The first store may change the second source byte.
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %q1 = getelementptr i8, ptr %q, i64 1
  %a = load i8, ptr %q, align 1
  store i8 %a, ptr %p, align 1
  %b = load i8, ptr %q1, align 1
  store i8 %b, ptr %p1, align 1
  ret void
}
