; expect: valid
; The mask clears the low bits.
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)

define i32 @src(ptr %p) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  %v = load i32, ptr %q, align 1
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  %v = load i32, ptr %q, align 16
  ret i32 %v
}
