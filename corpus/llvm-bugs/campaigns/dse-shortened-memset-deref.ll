; expect: invalid
; https://github.com/llvm/llvm-project/issues/115976
; A shortened `memset` keeps its old `dereferenceable`.
; The target is from `opt-19 -S -passes=dse`.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %v0) {
entry:
  call void @llvm.memset.p0.i64(ptr dereferenceable(6) %v0, i8 0, i64 6, i1 false)
  store i32 0, ptr %v0, align 1
  ret void
}

define void @tgt(ptr %v0) {
entry:
  %0 = getelementptr inbounds i8, ptr %v0, i64 4
  call void @llvm.memset.p0.i64(ptr align 1 dereferenceable(6) %0, i8 0, i64 2, i1 false)
  store i32 0, ptr %v0, align 1
  ret void
}
