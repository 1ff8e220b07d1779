; expect: valid
; An atomic access is the same event through any space that reaches its bytes.
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr addrspace(1) %p) {
  %q = addrspacecast ptr addrspace(1) %p to ptr
  store atomic i32 0, ptr %q release, align 4
  ret void
}

define void @tgt(ptr addrspace(1) %p) {
  store atomic i32 0, ptr addrspace(1) %p release, align 4
  ret void
}
