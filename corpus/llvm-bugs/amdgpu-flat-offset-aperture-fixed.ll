; expect: valid
; The assembly is from `llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2`.
target triple = "amdgcn-amd-amdhsa"

define i32 @read_biased(ptr %table, i64 %delta) "target-cpu"="gfx900" {
  %moved = getelementptr i8, ptr %table, i64 %delta
  %slot = getelementptr i8, ptr %moved, i64 72
  %v = load i32, ptr %slot, align 4
  ret i32 %v
}
