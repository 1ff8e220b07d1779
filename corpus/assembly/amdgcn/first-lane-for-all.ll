; expect: unsupported
; Every lane stores the first lane's value.
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p, i32 %x) nounwind "target-cpu"="gfx1100" {
  store i32 %x, ptr addrspace(1) %p
  ret void
}
