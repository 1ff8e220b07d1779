; expect: valid
; An alloca lives in local memory.
target triple = "nvptx64-nvidia-cuda"

define i32 @src(i32 %x) {
  %a = alloca i32, align 4
  store i32 %x, ptr %a, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt(i32 %x) {
  %a = alloca i32, align 4
  %l = addrspacecast ptr %a to ptr addrspace(5)
  store i32 %x, ptr addrspace(5) %l, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}
