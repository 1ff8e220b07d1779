target triple = "amdgcn-amd-amdpal"

declare i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32>, i32, i32, i32, i32)

define amdgpu_cs float @fires(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 68, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 8, i32 0, i32 68, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-gap(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 68, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 12, i32 0, i32 68, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @formats-join(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 68, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 8, i32 0, i32 66, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-clobber-between(<4 x i32> inreg %d, ptr %q) {
  %v1 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 68, i32 0)
  store i8 0, ptr %q, align 1
  %v2 = call i32 @llvm.amdgcn.raw.tbuffer.load.i32(<4 x i32> %d, i32 8, i32 0, i32 68, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}
