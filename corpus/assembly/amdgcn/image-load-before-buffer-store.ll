; expect: never-invalid
; Images and buffers are apart.
; The assembly is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare <2 x float> @llvm.amdgcn.image.load.2d.v2f32.i32.v8i32(i32, i32, i32, <8 x i32>, i32, i32)

define amdgpu_kernel void @f(<4 x i32> %u0, ptr %out9, <8 x i32> %u12) {
entry:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %u0, i32 0, i32 0, i32 1)
  %v22 = call <2 x float> @llvm.amdgcn.image.load.2d.v2f32.i32.v8i32(i32 12, i32 0, i32 0, <8 x i32> %u12, i32 0, i32 0)
  %v48 = bitcast <2 x float> %v22 to i64
  store i64 %v48, ptr %out9, align 8
  ret void
}
