; expect: valid
; The flat pointer came from an alloca.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(i32 %x) {
  %a = alloca i64, align 4, addrspace(5)
  %f = addrspacecast ptr addrspace(5) %a to ptr
  %q = getelementptr inbounds i8, ptr %f, i64 4
  store i32 %x, ptr %q, align 4
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(i32 %x) {
  %a = alloca i64, align 4, addrspace(5)
  %q = getelementptr inbounds i8, ptr addrspace(5) %a, i32 4
  store i32 %x, ptr addrspace(5) %q, align 4
  %v = load i32, ptr addrspace(5) %q, align 4
  ret i32 %v
}
