target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @fires(ptr %p, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr align 4 %r, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @covered(ptr %p, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr align 4 %r, i64 6, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @not-volatile(ptr %p, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr align 4 %r, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load volatile i32, ptr %at
  ret i32 %got
}

define i32 @no-clobber-between(ptr %p, ptr %q, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr align 4 %r, i64 8, i1 false)
  store i8 1, ptr %q
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @no-handover-between(ptr %p, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr align 4 %r, i64 8, i1 false)
  fence release
  fence acquire
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @alignment-holds(ptr %p, ptr %r) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %r, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}
