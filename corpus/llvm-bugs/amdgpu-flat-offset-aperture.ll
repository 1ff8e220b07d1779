; expect: invalid
; https://github.com/llvm/llvm-project/pull/165427
; Constant offset folded into a flat load although the base may lie outside the object.
; Take %table = the first byte of the LDS aperture and %delta = -72, so the IR reads that first byte. The hardware
; picks the aperture from the register value alone, which is 72 bytes below LDS, so the load goes to global memory
; instead.
; The assembly is from `llc-19 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2`.
target triple = "amdgcn-amd-amdhsa"

define i32 @read_biased(ptr %table, i64 %delta) "target-cpu"="gfx900" {
  %moved = getelementptr i8, ptr %table, i64 %delta
  %slot = getelementptr i8, ptr %moved, i64 72
  %v = load i32, ptr %slot, align 4
  ret i32 %v
}
