; A callee may cast its pointer out of the constant space and write through it, so the second load stays.
target triple = "amdgcn-amd-amdhsa"

declare i32 @g(ptr addrspace(4)) willreturn nosync memory(argmem: readwrite)

define i32 @f(ptr addrspace(4) %table, ptr addrspace(1) %p) {
  %before = load i32, ptr addrspace(1) %p, align 4
  %result = call i32 @g(ptr addrspace(4) %table)
  %after = load i32, ptr addrspace(1) %p, align 4
  %sum = add i32 %before, %after
  ret i32 %sum
}
