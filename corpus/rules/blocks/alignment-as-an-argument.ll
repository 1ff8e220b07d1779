; expect: invalid alignment
; The old form of `memset` has its alignment as the fourth argument.

define void @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i32 2, i1 false)
  ret void
}

define void @tgt(ptr %p) {
  store i64 0, ptr %p, align 4
  ret void
}
