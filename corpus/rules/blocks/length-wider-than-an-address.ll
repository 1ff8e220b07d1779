; expect: invalid ub
; A length of 2^64 is not a length of zero.

define void @src(ptr %p) {
  ret void
}

define void @tgt(ptr %p) {
  call void @llvm.memset.p0.i128(ptr %p, i8 0, i128 18446744073709551616, i1 false)
  ret void
}
