target triple = "amdgcn-amd-amdpal"

declare float @llvm.amdgcn.image.load.1d.f32.i32(i32, i32, <8 x i32>, i32, i32)
declare <2 x float> @llvm.amdgcn.image.load.1d.v2f32.i32(i32, i32, <8 x i32>, i32, i32)

define amdgpu_cs float @fires(<8 x i32> inreg %d, i32 %x) {
  %t1 = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 8, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %v1 = bitcast float %t1 to i32
  %t2 = call <2 x float> @llvm.amdgcn.image.load.1d.v2f32.i32(i32 3, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %l2 = extractelement <2 x float> %t2, i32 1
  %v2 = bitcast float %l2 to i32
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @masks-disjoint(<8 x i32> inreg %d, i32 %x) {
  %t1 = call <2 x float> @llvm.amdgcn.image.load.1d.v2f32.i32(i32 3, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %l1 = extractelement <2 x float> %t1, i32 1
  %v1 = bitcast float %l1 to i32
  %t2 = call <2 x float> @llvm.amdgcn.image.load.1d.v2f32.i32(i32 6, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %l2 = extractelement <2 x float> %t2, i32 1
  %v2 = bitcast float %l2 to i32
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-clobber-between(<8 x i32> inreg %d, i32 %x, ptr %q) {
  %t1 = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %v1 = bitcast float %t1 to i32
  store i8 0, ptr %q, align 1
  %t2 = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 2, i32 %x, <8 x i32> %d, i32 0, i32 0)
  %v2 = bitcast float %t2 to i32
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}
