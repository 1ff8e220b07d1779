; expect: invalid
; The target's store is to the next word.
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr addrspace(1) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  store atomic i32 0, ptr %q release, align 4
  ret void
}

define void @tgt(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store atomic i32 0, ptr addrspace(1) %q release, align 4
  ret void
}
