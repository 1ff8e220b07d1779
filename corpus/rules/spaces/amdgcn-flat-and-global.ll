; expect: invalid
; A flat pointer may point into global memory.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) %p, ptr %q) {
  store i32 1, ptr addrspace(1) %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr addrspace(1) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(1) %p, ptr %q) {
  store i32 1, ptr addrspace(1) %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr addrspace(1) %p, align 4
  ret i32 1
}
