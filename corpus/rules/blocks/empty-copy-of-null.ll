; expect: valid
; A length of zero touches nothing.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %p) {
  ret void
}

define void @tgt(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr null, i64 0, i1 false)
  ret void
}
