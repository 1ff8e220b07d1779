; expect: invalid
; An invariant load of local memory becomes a scalar load of global memory.
; The target is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr %v18, ptr addrspace(3) %v7) "target-cpu"="gfx1100" {
entry:
  %v8 = load i32, ptr addrspace(3) %v7, align 4, !invariant.load !0
  %v16 = zext i32 %v8 to i64
  store i64 %v16, ptr %v18, align 8
  ret void
}

!0 = !{}
