; expect: valid
; A wider scope allows less.
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr addrspace(1) %p) {
  store atomic i32 1, ptr addrspace(1) %p syncscope("workgroup") release, align 4
  ret void
}

define void @tgt(ptr addrspace(1) %p) {
  store atomic i32 1, ptr addrspace(1) %p syncscope("agent") release, align 4
  ret void
}
