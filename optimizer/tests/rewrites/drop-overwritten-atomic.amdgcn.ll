target triple = "amdgcn-amd-amdhsa"

define void @scope-kept(ptr %p) {
  store atomic i32 1, ptr %p release, align 4
  store atomic i32 2, ptr %p syncscope("workgroup") release, align 4
  ret void
}
