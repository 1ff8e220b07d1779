; The last load is forwarded in the functions named `yes-`, and stays in those named `no-`.
target triple = "nvptx64-nvidia-cuda"

declare void @ldst.emit.vertex() nounwind willreturn nosync

define i32 @no-output-across-emit(ptr addrspace(65) %p) {
  store i32 7, ptr addrspace(65) %p
  call void @ldst.emit.vertex()
  %got = load i32, ptr addrspace(65) %p
  ret i32 %got
}

define i32 @yes-input-across-emit(ptr addrspace(64) %p) {
  %old = load i32, ptr addrspace(64) %p
  call void @ldst.emit.vertex()
  %got = load i32, ptr addrspace(64) %p
  %sum = add i32 %old, %got
  ret i32 %sum
}
