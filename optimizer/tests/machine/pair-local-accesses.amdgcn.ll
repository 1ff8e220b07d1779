target triple = "amdgcn-amd-amdhsa"

define i32 @fires(ptr addrspace(3) %p) {
  %at1 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %v1 = load i32, ptr addrspace(3) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 40
  %v2 = load i32, ptr addrspace(3) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define void @fires-with-stride(ptr addrspace(3) %p, i64 %x1, i64 %x2) {
  %at1 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 512
  store i64 %x1, ptr addrspace(3) %at1, align 8
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 4096
  store i64 %x2, ptr addrspace(3) %at2, align 8
  ret void
}

define i32 @fires-with-a-new-base(ptr addrspace(3) %p) {
  %at1 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2004
  %v1 = load i32, ptr addrspace(3) %at1, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2012
  %v2 = load i32, ptr addrspace(3) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define i32 @offset-fits(ptr addrspace(3) %p) {
  %v1 = load i32, ptr addrspace(3) %p, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 1028
  %v2 = load i32, ptr addrspace(3) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define i32 @not-atomic(ptr addrspace(3) %p) {
  %v1 = load i32, ptr addrspace(3) %p, align 4
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %v2 = load atomic i32, ptr addrspace(3) %at2 acquire, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define i32 @no-clobber-between(ptr addrspace(3) %p, ptr %q) {
  %v1 = load i32, ptr addrspace(3) %p, align 4
  store i8 0, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %v2 = load i32, ptr addrspace(3) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define i32 @no-sync-between(ptr addrspace(3) %p) {
  %v1 = load i32, ptr addrspace(3) %p, align 4
  fence seq_cst
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  %v2 = load i32, ptr addrspace(3) %at2, align 4
  %r = sub i32 %v1, %v2
  ret i32 %r
}

define i8 @no-read-between(ptr addrspace(3) %p, ptr %q, i32 %x1, i32 %x2) {
  store i32 %x1, ptr addrspace(3) %p, align 4
  %seen = load i8, ptr %q, align 1
  %at2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 8
  store i32 %x2, ptr addrspace(3) %at2, align 4
  ret i8 %seen
}
