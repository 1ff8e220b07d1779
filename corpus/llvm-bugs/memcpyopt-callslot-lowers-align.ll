; expect: invalid
; https://github.com/llvm/llvm-project/issues/208092
; MemCpyOpt lowers the alignment of an alloca that a later load relies on.
; For any readable %from the source loads with align 8 from an align-8 alloca. The output makes that alloca align 2,
; so it may sit at an address such as 2 mod 8, and the load is then undefined behaviour.
; @tgt is the output of `opt-22 -passes=memcpyopt`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i64 @src(ptr %from) {
  %scratch = alloca [8 x i8], align 2
  %out = alloca [8 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %scratch, ptr align 1 %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %out, ptr align 2 %scratch, i64 8, i1 false)
  %r = load i64, ptr %out, align 8
  ret i64 %r
}

define i64 @tgt(ptr %from) {
  %scratch = alloca [8 x i8], align 2
  %out = alloca [8 x i8], align 2
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %out, ptr align 1 %from, i64 8, i1 false)
  %r = load i64, ptr %out, align 8
  ret i64 %r
}
