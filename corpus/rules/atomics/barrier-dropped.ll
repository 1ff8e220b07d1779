; expect: invalid
; The work-items no longer wait for each other.
target triple = "amdgcn-amd-amdhsa"
declare void @llvm.amdgcn.s.barrier()

define void @src() {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

define void @tgt() {
  fence syncscope("workgroup") release
  fence syncscope("workgroup") acquire
  ret void
}
