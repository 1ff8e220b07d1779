; expect: never-valid
; The callee may write half of the destination and then unwind.
declare void @use(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr noalias writable dereferenceable(4) align 4 %p) {
  %t = alloca i32, align 4
  call void @use(ptr nocapture %t) willreturn nosync memory(argmem: write)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %t, i64 4, i1 false)
  ret void
}

define void @tgt(ptr noalias writable dereferenceable(4) align 4 %p) {
  call void @use(ptr nocapture %p) willreturn nosync memory(argmem: write)
  ret void
}
