; expect: invalid
; Another thread may read after the barrier.
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.barrier0()

define void @src(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p, align 4
  call void @llvm.nvvm.barrier0()
  ret void
}

define void @tgt(ptr addrspace(3) %p) {
  call void @llvm.nvvm.barrier0()
  store i32 1, ptr addrspace(3) %p, align 4
  ret void
}
