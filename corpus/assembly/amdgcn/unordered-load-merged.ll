; expect: valid
; One instruction makes an unordered load and a plain one.
; The assembly is from `llc-22 -O2`.
target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %p) nounwind "target-cpu"="gfx1100" {
  %q = getelementptr inbounds i8, ptr addrspace(1) %p, i64 4
  %a = load i32, ptr addrspace(1) %p, align 8
  %b = load atomic i32, ptr addrspace(1) %q unordered, align 4
  %s = add i32 %a, %b
  ret i32 %s
}
