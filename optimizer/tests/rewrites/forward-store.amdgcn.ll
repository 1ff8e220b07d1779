target triple = "amdgcn-amd-amdhsa"

define i16 @spaces-disjoint(ptr %p, ptr addrspace(3) %q, i32 %x) {
  store i32 %x, ptr %p
  store i8 1, ptr addrspace(3) %q
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}
