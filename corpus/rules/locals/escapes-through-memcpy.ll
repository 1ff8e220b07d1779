; expect: invalid
; The copy carries the pointer out.
declare void @g()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @src(ptr %p) {
  %a = alloca i32, align 4
  %b = alloca ptr, align 8
  store ptr %a, ptr %b, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %b, i64 8, i1 false)
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %a = alloca i32, align 4
  %b = alloca ptr, align 8
  store ptr %a, ptr %b, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %b, i64 8, i1 false)
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 1
}
