target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @fires(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @fires-on-variable(ptr %p, i8 %b) {
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @covered(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 6, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @not-volatile(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load volatile i32, ptr %at
  ret i32 %got
}

define i32 @no-clobber-between(ptr %p, ptr %q) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  store i8 9, ptr %q
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @no-handover-between(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 8, i1 false)
  fence release
  fence acquire
  %at = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %at
  ret i32 %got
}
