; expect: never-invalid
; No piece of the volatile load is the first guess of a loop.
; The assembly is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define <2 x i64> @f(ptr %p2, i32 %x4) {
entry:
  %v10 = load volatile i256, ptr %p2, align 1
  %v15 = atomicrmw add ptr %p2, i32 %x4 seq_cst, align 4
  %v16 = load <2 x i64>, ptr %p2, align 16
  ret <2 x i64> %v16
}
