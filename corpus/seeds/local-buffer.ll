; Clears a local buffer, fills part of it, and copies it out.

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @observe()

define i32 @buffer(ptr %out, i32 %x) {
  %buffer = alloca [16 x i8], align 8
  call void @llvm.memset.p0.i64(ptr align 8 %buffer, i8 0, i64 16, i1 false)
  %field = getelementptr inbounds i8, ptr %buffer, i64 4
  store i32 %x, ptr %field, align 4
  call void @observe()
  %tail = getelementptr inbounds i8, ptr %buffer, i64 12
  %zero = load i32, ptr %tail, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr align 8 %buffer, i64 16, i1 false)
  ret i32 %zero
}
