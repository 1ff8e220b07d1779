; expect: never-invalid
; The fence is no instruction, and all accesses are after it.
target triple = "amdgcn-amd-amdpal"

declare <2 x float> @llvm.amdgcn.image.load.2d.v2f32.i32(i32, i32, i32, <8 x i32>, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.image.load.2d.f32.i32(i32, i32, i32, <8 x i32>, i32, i32)

define amdgpu_cs void @f(ptr addrspace(1) %p0, <8 x i32> inreg %u1, i32 %i2, <4 x i32> inreg noundef %u3, ptr %v12) {
entry:
  fence syncscope("singlethread") acquire
  %v5 = call <2 x float> @llvm.amdgcn.image.load.2d.v2f32.i32(i32 3, i32 %i2, i32 %i2, <8 x i32> %u1, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> %u3, i32 0, i32 0, i32 0)
  %v7 = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 4, i32 %i2, i32 %i2, <8 x i32> %u1, i32 0, i32 0)
  %v8 = bitcast <2 x float> %v5 to i64
  %v9 = bitcast float %v7 to i32
  %v10 = zext i32 %v9 to i64
  %v11 = add i64 %v8, %v10
  store i64 %v11, ptr %v12, align 8
  ret void
}
