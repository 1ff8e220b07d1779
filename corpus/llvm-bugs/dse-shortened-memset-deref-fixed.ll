; expect: correct
; https://github.com/llvm/llvm-project/issues/115976
; @tgt is the output of `opt-22 -passes=dse`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %rec, i64 %id) {
  call void @llvm.memset.p0.i64(ptr align 8 dereferenceable(24) %rec, i8 -1, i64 24, i1 false)
  store i64 %id, ptr %rec, align 8
  ret void
}

define void @tgt(ptr %rec, i64 %id) {
  %1 = getelementptr inbounds i8, ptr %rec, i64 8
  call void @llvm.memset.p0.i64(ptr align 8 %1, i8 -1, i64 16, i1 false)
  store i64 %id, ptr %rec, align 8
  ret void
}
