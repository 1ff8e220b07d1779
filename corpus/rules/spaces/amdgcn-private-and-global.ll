; expect: valid
; Scratch and global memory are disjoint.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(5) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(5) %p, align 4
  store i32 2, ptr addrspace(1) %q, align 4
  %v = load i32, ptr addrspace(5) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(5) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(5) %p, align 4
  store i32 2, ptr addrspace(1) %q, align 4
  %v = load i32, ptr addrspace(5) %p, align 4
  ret i32 1
}
