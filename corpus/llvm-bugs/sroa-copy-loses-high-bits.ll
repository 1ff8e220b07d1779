; expect: invalid
; https://github.com/llvm/llvm-project/issues/64081
; SROA turns a byte copy through an i3 alloca into an i3 load and store.
; With 0xF5 at %src the source leaves 0xF5 at %dst. The output copies only an i3, so the top five bits are not carried
; over.
; @tgt is the output of `opt-16 -passes=sroa`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @src(ptr %dst, ptr %src) {
  %tmp = alloca i3, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp, ptr %src, i64 1, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %dst, ptr %tmp, i64 1, i1 false)
  ret void
}

define void @tgt(ptr %dst, ptr %src) {
  %tmp.0.copyload = load i3, ptr %src, align 1
  store i3 %tmp.0.copyload, ptr %dst, align 1
  ret void
}
