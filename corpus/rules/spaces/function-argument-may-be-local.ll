; expect: invalid
; A function that is no kernel may get a flat pointer to local memory.
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  store i32 0, ptr addrspace(1) %q
  ret void
}
