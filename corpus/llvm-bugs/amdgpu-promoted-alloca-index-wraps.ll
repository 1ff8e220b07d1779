; expect: invalid value
; Without `inbounds`, an index of 2^30 wraps round to the first element. The vector that replaces the alloca misses it.
; The assembly is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i64 %v22) {
entry:
  %v20 = alloca [8 x i32], align 4, addrspace(5)
  %v23 = getelementptr [8 x i32], ptr addrspace(5) %v20, i32 0, i64 %v22
  store i32 0, ptr addrspace(5) %v23, align 4
  %v26 = load i32, ptr addrspace(5) %v20, align 4
  ret i32 %v26
}
