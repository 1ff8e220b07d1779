target triple = "amdgcn-amd-amdhsa"

define i32 @fires-globally(ptr addrspace(1) %p) {
  %at1 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 8192
  %v1 = load i32, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 6144
  %v2 = load i32, ptr addrspace(1) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}
