; expect: invalid
; The copy carries the pointer out.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %p, ptr %q, i64 %n) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 %n, i1 false)
  ret void
}

define void @tgt(ptr nocapture %p, ptr %q, i64 %n) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %a, i64 %n, i1 false)
  ret void
}
