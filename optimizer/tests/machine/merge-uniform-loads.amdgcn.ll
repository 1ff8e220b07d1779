target triple = "amdgcn-amd-amdpal"

declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
declare <8 x i32> @llvm.amdgcn.s.buffer.load.v8i32(<4 x i32>, i32, i32)

define amdgpu_cs float @fires(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 16, i32 0)
  %v2 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 20, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @fires-on-16-words(<4 x i32> inreg %d) {
  %w1 = call <8 x i32> @llvm.amdgcn.s.buffer.load.v8i32(<4 x i32> %d, i32 0, i32 0)
  %v1 = extractelement <8 x i32> %w1, i32 7
  %w2 = call <8 x i32> @llvm.amdgcn.s.buffer.load.v8i32(<4 x i32> %d, i32 32, i32 0)
  %v2 = extractelement <8 x i32> %w2, i32 7
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-gap(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 16, i32 0)
  %v2 = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %d, i32 24, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}
