; expect: invalid
; https://github.com/llvm/llvm-project/pull/220858
; The high half of a scalar register is read as its low half.
; The target is from `llc-22 -O2 -mcpu=gfx1100`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare <2 x i16> @llvm.masked.load.v2i16.p0(ptr, i32, <2 x i1>, <2 x i16>)

define amdgpu_kernel void @f(ptr %p1, <2 x i1> %x4, <2 x i16> %x5, ptr %v0, ptr %v11, ptr %v3) "target-cpu"="gfx1100" {
entry:
  %v1 = load <4 x i8>, ptr %v0, align 4, !invariant.load !0
  store i8 0, ptr %v3, align 16
  %v5 = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %p1, i32 16, <2 x i1> %x4, <2 x i16> %x5)
  %v6 = bitcast <4 x i8> %v1 to i32
  %v7 = zext i32 %v6 to i64
  %v8 = bitcast <2 x i16> %v5 to i32
  %v9 = zext i32 %v8 to i64
  %v10 = add i64 %v7, %v9
  store i64 %v10, ptr %v11, align 8
  ret void
}

!0 = !{}
