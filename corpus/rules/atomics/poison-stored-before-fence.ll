; expect: invalid poison
; The fences are twins, though the target would have fewer faults if they were not.

define void @src(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  fence seq_cst
  store i32 0, ptr %to, align 1
  ret void
}

define void @tgt(ptr %to, ptr %from) {
  %all = load i64, ptr %from, align 1
  store i64 %all, ptr %to, align 1
  fence seq_cst
  store i32 0, ptr %to, align 1
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
