; expect: valid
; The library function does what the intrinsic does, and returns its first argument.

declare ptr @memmove(ptr, ptr, i64)

define ptr @src(ptr %p, ptr %q, i64 %n) {
  %r = call ptr @memmove(ptr %p, ptr %q, i64 %n)
  ret ptr %r
}

define ptr @tgt(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  ret ptr %p
}
