; expect: valid
; Other lanes go round the loop, and spill, after this one has left it.
; The assembly is from `llc-22 -O0`.
target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr %p, i32 %x) nounwind "target-cpu"="gfx1100" {
  %old = atomicrmw nand ptr %p, i32 %x seq_cst
  ret i32 %old
}
