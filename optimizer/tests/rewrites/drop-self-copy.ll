target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @fires(ptr %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false)
  ret void
}

define void @same-address(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %next, i64 8, i1 false)
  ret void
}

define void @not-volatile(ptr %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 true)
  ret void
}
