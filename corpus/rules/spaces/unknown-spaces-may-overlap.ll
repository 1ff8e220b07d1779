; expect: invalid
; Without a target, nothing keeps two spaces apart.

define i32 @src(ptr addrspace(1) %p, ptr addrspace(2) %q) {
  store i32 1, ptr addrspace(1) %p, align 4
  store i32 2, ptr addrspace(2) %q, align 4
  %v = load i32, ptr addrspace(1) %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr addrspace(1) %p, ptr addrspace(2) %q) {
  store i32 1, ptr addrspace(1) %p, align 4
  store i32 2, ptr addrspace(2) %q, align 4
  %v = load i32, ptr addrspace(1) %p, align 4
  ret i32 1
}
