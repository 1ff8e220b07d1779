; expect: invalid
; A generic pointer may point into shared memory.
target triple = "nvptx64-nvidia-cuda"

define i32 @src(ptr addrspace(3) %p, ptr %q) {
  store i32 1, ptr addrspace(3) %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr addrspace(3) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(3) %p, ptr %q) {
  store i32 1, ptr addrspace(3) %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr addrspace(3) %p, align 4
  ret i32 1
}
