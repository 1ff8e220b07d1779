; expect: valid
; The function owns the bytes and may write them.
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr noalias writable dereferenceable(4) align 4 %p) {
  ret void
}

define void @tgt(ptr noalias writable dereferenceable(4) align 4 %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 4, i1 false)
  ret void
}
