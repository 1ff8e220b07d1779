; expect: valid
; Memory that is read as constant does not change.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(4) %p, ptr addrspace(1) %q) {
  store i32 2, ptr addrspace(1) %q, align 4
  %v = load i32, ptr addrspace(4) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(4) %p, ptr addrspace(1) %q) {
  %v = load i32, ptr addrspace(4) %p, align 4
  store i32 2, ptr addrspace(1) %q, align 4
  ret i32 %v
}
