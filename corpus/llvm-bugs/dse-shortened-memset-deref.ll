; expect: invalid
; https://github.com/llvm/llvm-project/issues/115976
; DSE advances the start of a memset but keeps its dereferenceable size.
; With %rec pointing to an object of exactly 24 bytes the source is defined. The output claims dereferenceable(24) at
; offset 8, where only 16 bytes remain, which is undefined behaviour.
; @tgt is the output of `opt-19 -passes=dse`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @src(ptr %rec, i64 %id) {
  call void @llvm.memset.p0.i64(ptr align 8 dereferenceable(24) %rec, i8 -1, i64 24, i1 false)
  store i64 %id, ptr %rec, align 8
  ret void
}

define void @tgt(ptr %rec, i64 %id) {
  %1 = getelementptr inbounds i8, ptr %rec, i64 8
  call void @llvm.memset.p0.i64(ptr align 8 dereferenceable(24) %1, i8 -1, i64 16, i1 false)
  store i64 %id, ptr %rec, align 8
  ret void
}
