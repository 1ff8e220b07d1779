; expect: invalid
; The location is written before it is read.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %q, align 4
  %v = load i32, ptr addrspace(1) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %q, align 4
  %c = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %v = load i32, ptr addrspace(4) %c, align 4
  ret i32 %v
}
