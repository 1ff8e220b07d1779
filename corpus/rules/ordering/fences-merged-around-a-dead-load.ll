; expect: never-invalid
; The load between the fences is dead, and the first fence is the stronger.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) %v2) {
entry:
  fence seq_cst
  %v3 = load i32, ptr addrspace(1) %v2, align 4
  fence release
  %0 = load i32, ptr addrspace(1) %v2, align 4
  ret i32 %0
}

define i32 @tgt(ptr addrspace(1) %v2) {
entry:
  fence seq_cst
  %0 = load i32, ptr addrspace(1) %v2, align 4
  ret i32 %0
}
