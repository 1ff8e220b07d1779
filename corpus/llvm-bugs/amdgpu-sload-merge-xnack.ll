; expect: invalid
; https://github.com/llvm/llvm-project/pull/219886
; Two scalar loads merge into an under-aligned load that overwrites its own base under XNACK.
; Let %pair + 8 be the start of a page that is not yet resident, so the merged load straddles two pages. The first
; word lands in s0 before the second faults, and the XNACK replay then uses the damaged base s[0:1].
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -mattr=+xnack -O1 -global-isel`.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps i32 @span(ptr addrspace(4) inreg %pair) "target-cpu"="gfx900" "target-features"="+xnack" {
  %end.p = getelementptr inbounds i8, ptr addrspace(4) %pair, i64 8
  %begin.p = getelementptr inbounds i8, ptr addrspace(4) %pair, i64 4
  %end = load i32, ptr addrspace(4) %end.p, align 8
  %begin = load i32, ptr addrspace(4) %begin.p, align 4
  %len = sub i32 %end, %begin
  ret i32 %len
}
