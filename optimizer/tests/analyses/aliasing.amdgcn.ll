; The last load is forwarded in the functions named `yes-`, and stays in those named `no-`.
target triple = "amdgcn-amd-amdhsa"

define i32 @yes-other-segment(ptr addrspace(1) %p, ptr addrspace(3) %q) {
  store i32 7, ptr addrspace(1) %p
  store i32 1, ptr addrspace(3) %q
  %got = load i32, ptr addrspace(1) %p
  ret i32 %got
}
