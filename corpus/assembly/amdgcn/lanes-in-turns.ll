; expect: valid
; The index differs between lanes, so the wave serves them in turns.
; The assembly is from `llc-22 -O0`.
target triple = "amdgcn-amd-amdhsa"

define i32 @f(<16 x i32> %v, i32 %i) nounwind "target-cpu"="gfx1100" {
  %lane = and i32 %i, 15
  %x = extractelement <16 x i32> %v, i32 %lane
  ret i32 %x
}
