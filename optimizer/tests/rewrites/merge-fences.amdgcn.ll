target triple = "amdgcn-amd-amdhsa"

define void @scope-kept() {
  fence acquire
  fence syncscope("workgroup") acq_rel
  ret void
}
