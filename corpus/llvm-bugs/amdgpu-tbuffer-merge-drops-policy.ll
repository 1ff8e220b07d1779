; expect: invalid ordering
; Two typed loads are merged although only one of them has `glc`.
; The assembly is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32>, i32, i32, i32, i32)

define amdgpu_kernel void @f(<4 x i32> %u0, i32 %i10, i32 %u11, ptr %v65) {
entry:
  %v38 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %u0, i32 %i10, i32 %u11, i32 20, i32 0)
  %v40 = add i32 %i10, 4
  %v41 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %u0, i32 %v40, i32 %u11, i32 20, i32 1)
  %v54 = zext i32 %v38 to i64
  %v58 = zext i32 %v41 to i64
  %v59 = add i64 %v54, %v58
  store i64 %v59, ptr %v65, align 8
  ret void
}
