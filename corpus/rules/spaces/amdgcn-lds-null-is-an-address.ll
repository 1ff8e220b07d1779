; expect: invalid
; LDS starts at 0.
target triple = "amdgcn-amd-amdhsa"

define i1 @src(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p, align 4
  %c = icmp eq ptr addrspace(3) %p, null
  ret i1 %c
}

define i1 @tgt(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p, align 4
  %c = icmp eq ptr addrspace(3) %p, null
  ret i1 false
}
