; A barrier may not return, whatever it is declared with.

target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.nvvm.barrier0() nounwind willreturn

define void @f(ptr addrspace(6) noalias align 16 %p2) {
entry:
  %v9 = getelementptr i8, ptr addrspace(6) %p2, i32 16
  %v11 = load i64, ptr addrspace(6) %v9, align 8
  fence release
  call void @llvm.nvvm.barrier0()
  %v16 = getelementptr i8, ptr addrspace(6) %p2, i32 24
  %v17 = load i64, ptr addrspace(6) %v16, align 8
  ret void
}
