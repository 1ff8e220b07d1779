target triple = "amdgcn-amd-amdpal"

declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)

define amdgpu_cs float @fires(<4 x i32> inreg %d, i32 %at) {
  %next = add i32 %at, 4
  %v1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 %at, i32 0, i32 1)
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 %next, i32 0, i32 1)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @fires-on-stores(<4 x i32> inreg %d, i32 %v1, i32 %v2) {
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v1, <4 x i32> %d, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v2, <4 x i32> %d, i32 4, i32 0, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-gap(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 0, i32 0, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 8, i32 0, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @same-policy(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 0, i32 0, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 1)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-swizzle(<4 x i32> inreg %d) {
  %v1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 0, i32 0, i32 8)
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 8)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-clobber-between(<4 x i32> inreg %d, ptr %q) {
  %v1 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 0, i32 0, i32 0)
  store i8 0, ptr %q, align 1
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 4, i32 0, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}

define amdgpu_cs float @no-read-between(<4 x i32> inreg %d, i32 %v1, i32 %v3, i32 %at) {
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v1, <4 x i32> %d, i32 0, i32 0, i32 0)
  %v2 = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %d, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %v3, <4 x i32> %d, i32 4, i32 0, i32 0)
  %r = sub i32 %v1, %v2
  %f = bitcast i32 %r to float
  ret float %f
}
