; expect: invalid
; https://github.com/llvm/llvm-project/pull/89165
; Scalar load is given a negative immediate offset.
; Any valid %cursor shows it: the IR reads the word 24 bytes below it. The s_load has immediate -0x18 and no offset
; register, and a negative total offset is undefined for scalar loads.
; The assembly is from `llc-16 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2`.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps i32 @read_header(ptr addrspace(4) inreg %cursor) "target-cpu"="gfx900" {
  %hdr = getelementptr inbounds i8, ptr addrspace(4) %cursor, i64 -24
  %v = load i32, ptr addrspace(4) %hdr, align 4
  ret i32 %v
}
