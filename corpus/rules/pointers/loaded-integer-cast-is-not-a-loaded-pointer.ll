; expect: invalid provenance
; `inttoptr` finds the object at the address, but the loaded pointer keeps what was stored with it.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, i32, <4 x i1>)

define void @src(ptr %p0, <4 x i1> %x1, ptr %v19, <4 x i32> %v0) {
entry:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v0, ptr %p0, i32 16, <4 x i1> %x1)
  %v7 = load i64, ptr %p0, align 8
  %v8 = inttoptr i64 %v7 to ptr
  store ptr %v8, ptr %v19, align 8
  ret void
}

define void @tgt(ptr %p0, <4 x i1> %x1, ptr %v19, <4 x i32> %v0) {
entry:
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %v0, ptr %p0, i32 16, <4 x i1> %x1)
  %v8 = load ptr, ptr %p0, align 8
  store ptr %v8, ptr %v19, align 8
  ret void
}
