; The last load is forwarded in the functions named `yes-`, and stays in those named `no-`.
target triple = "amdgcn-amd-amdhsa"

define i32 @yes-private-space(ptr addrspace(5) %p) {
  store i32 7, ptr addrspace(5) %p
  fence seq_cst
  %got = load i32, ptr addrspace(5) %p
  ret i32 %got
}
