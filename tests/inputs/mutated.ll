; Each access has its own width and offset, and each bit that is loaded is stored. GLOBAL and LOCAL stand for spaces.

define void @plain(ptr addrspace(GLOBAL) %from, ptr addrspace(LOCAL) %to) {
  %pa = getelementptr inbounds i8, ptr addrspace(GLOBAL) %from, i32 16
  %pb = getelementptr inbounds i8, ptr addrspace(GLOBAL) %from, i32 40
  %pc = getelementptr inbounds i8, ptr addrspace(GLOBAL) %from, i32 64
  %pd = getelementptr inbounds i8, ptr addrspace(GLOBAL) %from, i32 96
  %qa = getelementptr inbounds i8, ptr addrspace(LOCAL) %to, i32 24
  %qb = getelementptr inbounds i8, ptr addrspace(LOCAL) %to, i32 48
  %qc = getelementptr inbounds i8, ptr addrspace(LOCAL) %to, i32 80
  %qd = getelementptr inbounds i8, ptr addrspace(LOCAL) %to, i32 112
  %a = load i32, ptr addrspace(GLOBAL) %pa, align 4
  %b = load i16, ptr addrspace(GLOBAL) %pb, align 2
  %c = load i64, ptr addrspace(GLOBAL) %pc, align 8
  %d = load i8, ptr addrspace(GLOBAL) %pd, align 1
  %wide = sext i16 %b to i32
  store i32 %a, ptr addrspace(LOCAL) %qa, align 4
  store i32 %wide, ptr addrspace(LOCAL) %qb, align 4
  store i64 %c, ptr addrspace(LOCAL) %qc, align 8
  store i8 %d, ptr addrspace(LOCAL) %qd, align 1
  ret void
}

define i32 @ordered(ptr addrspace(GLOBAL) %p, ptr addrspace(GLOBAL) %q, i32 %x) {
  %flag = getelementptr inbounds i8, ptr addrspace(GLOBAL) %p, i32 16
  %data = getelementptr inbounds i8, ptr addrspace(GLOBAL) %p, i32 32
  %reply = getelementptr inbounds i8, ptr addrspace(GLOBAL) %q, i32 48
  %done = getelementptr inbounds i8, ptr addrspace(GLOBAL) %q, i32 64
  %seen = load atomic i32, ptr addrspace(GLOBAL) %flag acquire, align 4
  %value = load i32, ptr addrspace(GLOBAL) %data, align 4
  store i32 %value, ptr addrspace(GLOBAL) %reply, align 4
  store atomic i32 %x, ptr addrspace(GLOBAL) %done release, align 4
  ret i32 %seen
}
