; expect: valid
; Nobody else can reach the slot.
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.barrier0()

define i32 @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @llvm.nvvm.barrier0()
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @llvm.nvvm.barrier0()
  %v = load i32, ptr %a, align 4
  ret i32 1
}
