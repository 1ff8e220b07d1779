; expect: valid
; The host gives a kernel only pointers to global memory.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @src(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define amdgpu_kernel void @tgt(ptr %p) {
  %q = addrspacecast ptr %p to ptr addrspace(1)
  store i32 0, ptr addrspace(1) %q
  ret void
}
