target triple = "amdgcn-amd-amdhsa"

define i32 @scope-kept(ptr %p) {
  %first = load atomic i32, ptr %p syncscope("workgroup") acquire, align 4
  %second = load atomic i32, ptr %p acquire, align 4
  %sum = add i32 %first, %second
  ret i32 %sum
}
