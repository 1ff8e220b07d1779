; expect: valid
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -amdgpu-scalarize-global-loads=false`.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @collect(ptr addrspace(1) %mailbox, ptr addrspace(1) %out) "target-cpu"="gfx900" {
  %mask = atomicrmw xchg ptr addrspace(1) %mailbox, i32 0 syncscope("agent") monotonic, align 4
  fence syncscope("agent") acquire
  %letter = getelementptr inbounds i8, ptr addrspace(1) %mailbox, i64 256
  %data = load i32, ptr addrspace(1) %letter, align 4
  %r = and i32 %mask, %data
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
