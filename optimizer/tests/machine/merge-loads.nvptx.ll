target triple = "nvptx64-nvidia-cuda"

define i32 @fires-as-v4(ptr addrspace(3) %p) {
  %v0 = load i32, ptr addrspace(3) %p, align 16
  %at1 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 4
  %v1 = load i32, ptr addrspace(3) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %v2 = load i32, ptr addrspace(3) %at2, align 8
  %at3 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 12
  %v3 = load i32, ptr addrspace(3) %at3, align 4
  %a = sub i32 %v0, %v1
  %b = sub i32 %v2, %v3
  %r = xor i32 %a, %b
  ret i32 %r
}

define i64 @fires-as-v2(ptr addrspace(1) %p) {
  %v1 = load i64, ptr addrspace(1) %p, align 16
  %at2 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 8
  %v2 = load i64, ptr addrspace(1) %at2, align 8
  %r = sub i64 %v1, %v2
  ret i64 %r
}
