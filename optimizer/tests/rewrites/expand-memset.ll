target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @fires(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 1, i64 8, i1 false)
  ret void
}

define void @fires-on-variable(ptr %p, i8 %b) {
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 %b, i64 8, i1 false)
  ret void
}

define void @not-volatile(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 1, i64 8, i1 true)
  ret void
}

define void @alignment-holds(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  ret void
}
