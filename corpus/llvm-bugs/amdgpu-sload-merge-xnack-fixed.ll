; expect: valid
; The assembly is from `llc-15 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -mattr=+xnack -O1 -global-isel`.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps i32 @span(ptr addrspace(4) inreg %pair) "target-cpu"="gfx900" "target-features"="+xnack" {
  %end.p = getelementptr inbounds i8, ptr addrspace(4) %pair, i64 8
  %begin.p = getelementptr inbounds i8, ptr addrspace(4) %pair, i64 4
  %end = load i32, ptr addrspace(4) %end.p, align 8
  %begin = load i32, ptr addrspace(4) %begin.p, align 4
  %len = sub i32 %end, %begin
  ret i32 %len
}
