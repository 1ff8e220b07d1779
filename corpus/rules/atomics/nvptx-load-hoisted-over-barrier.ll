; expect: invalid
; Another thread may write before the barrier.
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.barrier0()

define i32 @src(ptr addrspace(3) %p) {
  call void @llvm.nvvm.barrier0()
  %v = load i32, ptr addrspace(3) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(3) %p) {
  %v = load i32, ptr addrspace(3) %p, align 4
  call void @llvm.nvvm.barrier0()
  ret i32 %v
}
