; expect: invalid
; https://github.com/llvm/llvm-project/pull/219991
; A load after an acquire fence goes through the scalar cache, which the fence does not invalidate.
; Another workgroup writes the word at %mailbox + 256 and then releases the flag at %mailbox, while the scalar cache
; holds an older copy of that line. The fence invalidates only the vector cache, so the s_load returns the old word
; although the exchange saw the flag.
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2`.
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
