; expect: valid
; Both pointers name the same bytes.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(3) %p) {
  %f = addrspacecast ptr addrspace(3) %p to ptr
  store i32 1, ptr addrspace(3) %p, align 4
  store i32 2, ptr %f, align 4
  %v = load i32, ptr addrspace(3) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(3) %p) {
  %f = addrspacecast ptr addrspace(3) %p to ptr
  store i32 1, ptr addrspace(3) %p, align 4
  store i32 2, ptr %f, align 4
  %v = load i32, ptr addrspace(3) %p, align 4
  ret i32 2
}
