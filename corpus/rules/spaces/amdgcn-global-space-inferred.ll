; expect: valid
; The flat pointer came from global memory.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(1) %p, i64 %i) {
  %f = addrspacecast ptr addrspace(1) %p to ptr
  %q = getelementptr inbounds i8, ptr %f, i64 %i
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(1) %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %i
  %v = load i32, ptr addrspace(1) %q, align 4
  ret i32 %v
}
