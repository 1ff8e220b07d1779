; expect: valid
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 -combiner-store-merging=false`.
target triple = "amdgcn-amd-amdhsa"

define void @tag_both(i32 %addr) "target-cpu"="gfx900" {
  %shared = inttoptr i32 %addr to ptr addrspace(3)
  %next = add i32 %addr, 2
  %private = inttoptr i32 %next to ptr addrspace(5)
  store i16 17, ptr addrspace(3) %shared, align 4
  store i16 34, ptr addrspace(5) %private, align 2
  ret void
}
