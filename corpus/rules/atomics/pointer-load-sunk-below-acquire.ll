; expect: never-invalid
; A racy load is undef, which may be any pointer, whatever its provenance.
target triple = "amdgcn-amd-amdhsa"

define void @src(i1 %x2, ptr %v0, ptr %v9, ptr %v5, ptr %v3) {
entry:
  %v2 = load ptr, ptr %v0, align 8
  %v4 = load ptr, ptr %v3, align 8
  %v6 = load atomic i32, ptr %v5 acquire, align 4
  %v7 = select i1 %x2, ptr %v2, ptr %v4
  store ptr %v7, ptr %v9, align 8
  ret void
}

define void @tgt(i1 %x2, ptr %v0, ptr %v9, ptr %v5, ptr %v3) {
entry:
  %v6 = load atomic i32, ptr %v5 acquire, align 4
  %0 = freeze i1 %x2
  %1 = select i1 %0, ptr %v0, ptr %v3
  %v7 = load ptr, ptr %1, align 8
  store ptr %v7, ptr %v9, align 8
  ret void
}
