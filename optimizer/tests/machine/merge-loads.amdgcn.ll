target triple = "amdgcn-amd-amdhsa"

define i32 @fires-four-words(ptr addrspace(1) %p) {
  %v0 = load i32, ptr addrspace(1) %p, align 16
  %at1 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 4
  %v1 = load i32, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 8
  %v2 = load i32, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 12
  %v3 = load i32, ptr addrspace(1) %at3, align 4
  %a = sub i32 %v0, %v1
  %b = sub i32 %v2, %v3
  %r = xor i32 %a, %b
  ret i32 %r
}
