; expect: valid
; The flat pointer came from LDS.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(3) %p) {
  %f = addrspacecast ptr addrspace(3) %p to ptr
  %q = getelementptr inbounds i8, ptr %f, i64 4
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(3) %p) {
  %q = getelementptr inbounds i8, ptr addrspace(3) %p, i32 4
  %v = load i32, ptr addrspace(3) %q, align 4
  ret i32 %v
}
