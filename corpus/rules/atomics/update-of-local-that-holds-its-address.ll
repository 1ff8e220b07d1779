; expect: valid
; An allocation that holds its own address is known to no other thread.
target triple = "amdgcn-amd-amdhsa"

declare ptr @malloc(i64)
declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)

define void @src(ptr addrspace(3) %p1, ptr %p5, ptr addrspace(2) %v18) {
entry:
  %v0 = call ptr @malloc(i64 32)
  store ptr %v0, ptr %v0, align 8
  call void @llvm.memcpy.p0.p2.i64(ptr %v0, ptr addrspace(2) %v18, i64 8, i1 false)
  %v24 = cmpxchg weak ptr %v0, i32 0, i32 0 syncscope("wavefront") monotonic monotonic, align 4
  fence syncscope("wavefront") seq_cst
  %v27 = load <3 x i16>, ptr %p5, align 16, !noundef !0
  ret void
}

define void @tgt(ptr addrspace(3) %p1, ptr %p5, ptr addrspace(2) %v18) {
entry:
  %v0 = call ptr @malloc(i64 32)
  call void @llvm.memcpy.p0.p2.i64(ptr %v0, ptr addrspace(2) %v18, i64 8, i1 false)
  %v24 = cmpxchg weak ptr %v0, i32 0, i32 0 syncscope("wavefront") monotonic monotonic, align 4
  fence syncscope("wavefront") seq_cst
  %v27 = load <3 x i16>, ptr %p5, align 16, !noundef !1
  ret void
}

!0 = !{}
!1 = !{}
