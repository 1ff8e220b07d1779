; expect: valid
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2`.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps i32 @read_header(ptr addrspace(4) inreg %cursor) "target-cpu"="gfx900" {
  %hdr = getelementptr inbounds i8, ptr addrspace(4) %cursor, i64 -24
  %v = load i32, ptr addrspace(4) %hdr, align 4
  ret i32 %v
}
