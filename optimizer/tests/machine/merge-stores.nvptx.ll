target triple = "nvptx64-nvidia-cuda"

define void @fires-as-v4(ptr addrspace(1) %p, i32 %x0, i32 %x1, i32 %x2, i32 %x3) {
  store i32 %x0, ptr addrspace(1) %p, align 16
  %at1 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 4
  store i32 %x1, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 8
  store i32 %x2, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 12
  store i32 %x3, ptr addrspace(1) %at3, align 4
  ret void
}
