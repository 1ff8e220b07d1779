; expect: valid
; The two words are neighbours.
target triple = "amdgcn-amd-amdhsa"

define i32 @src(ptr addrspace(3) %p) {
  %q = getelementptr inbounds i8, ptr addrspace(3) %p, i32 4
  %a = load i32, ptr addrspace(3) %p, align 4
  %b = load i32, ptr addrspace(3) %q, align 4
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt(ptr addrspace(3) %p) {
  %w = load <2 x i32>, ptr addrspace(3) %p, align 4
  %a = extractelement <2 x i32> %w, i32 0
  %b = extractelement <2 x i32> %w, i32 1
  %r = add i32 %a, %b
  ret i32 %r
}
