; A store to local memory cannot change global memory, but one through a flat pointer can.

target triple = "amdgcn-amd-amdhsa"

define i32 @spaces(ptr addrspace(1) %global, ptr addrspace(3) %local, ptr %flat) {
  store i32 1, ptr addrspace(1) %global, align 4
  store i32 2, ptr addrspace(3) %local, align 4
  %kept = load i32, ptr addrspace(1) %global, align 4
  store i32 3, ptr %flat, align 4
  %unknown = load i32, ptr addrspace(1) %global, align 4
  %sum = add i32 %kept, %unknown
  ret i32 %sum
}
