; expect: valid
; The assembly is right.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare i32 @f.callee0(ptr addrspace(3))

define i16 @f(ptr addrspace(3) %p0, i64 %i1, <4 x i16> %v1) {
entry:
  %v2 = call i32 @f.callee0(ptr addrspace(3) %p0)
  %v3 = extractelement <4 x i16> %v1, i64 %i1
  ret i16 %v3
}
