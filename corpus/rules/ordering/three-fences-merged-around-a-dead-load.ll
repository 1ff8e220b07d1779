; expect: never-invalid
; The load between the fences is dead, and the first fence is the strongest.
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr %p0, ptr %v4) {
entry:
  %v3 = load i64, ptr %p0, align 8
  store i64 %v3, ptr %v4, align 8
  fence seq_cst
  %v10 = load i64, ptr %p0, align 8
  fence acq_rel
  fence acquire
  ret void
}

define void @tgt(ptr readonly nocapture %p0, ptr writeonly nocapture initializes((0, 8)) %v4) local_unnamed_addr mustprogress nofree norecurse nounwind willreturn {
entry:
  %v3 = load i64, ptr %p0, align 8
  store i64 %v3, ptr %v4, align 8
  fence seq_cst
  ret void
}
