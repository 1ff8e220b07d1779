; expect: never-invalid
; The assembly is right.
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
define i64 @f(i8 %x0, ptr noalias %p1, i32 noundef %x2, ptr noalias %p3, ptr align 8 %p4, ptr %out5) {
entry:
  %v0 = alloca [8 x i32], align 4
  store ptr %v0, ptr %v0, align 4
  store volatile i8 %x0, ptr %v0, align 4
  ret i64 0
}
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2
attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
