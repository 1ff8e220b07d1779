; expect: never-invalid
; Reading constant memory is no effect, through whichever space.
target triple = "nvptx64-nvidia-cuda"

define void @src(ptr addrspace(4) %p0) {
entry:
  %v0 = addrspacecast ptr addrspace(4) %p0 to ptr
  %v2 = load i8, ptr %v0, align 1
  ret void
}

define void @tgt(ptr addrspace(4) readonly nocapture %p0) mustprogress nofree norecurse nosync nounwind willreturn readnone {
entry:
  %v0 = addrspacecast ptr addrspace(4) %p0 to ptr
  %v2 = load i8, ptr %v0, align 1
  ret void
}
