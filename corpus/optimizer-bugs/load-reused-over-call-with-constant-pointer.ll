; A callee may write through a pointer of a read-only space, once it has cast it.

target triple = "amdgcn-amd-amdhsa"

declare i32 @f.callee1(ptr addrspace(4)) willreturn nosync argmemonly

define void @f(ptr addrspace(4) %p3, ptr %v42, ptr addrspace(1) %v19) {
entry:
  %v20 = load ptr, ptr addrspace(1) %v19, align 8
  %v28 = call i32 @f.callee1(ptr addrspace(4) %p3)
  %v31 = load ptr, ptr addrspace(1) %v19, align 1
  store ptr %v31, ptr %v42, align 8
  ret void
}
