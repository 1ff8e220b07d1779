; expect: invalid
; https://github.com/llvm/llvm-project/pull/199592
; An atomic 64-bit store is split into two 32-bit stores.
; Let %slot hold 0 and call with %tag = 1 and %weight = 1.0. A concurrent atomic load between the two stores sees the
; new tag with the old weight.
; The assembly is from `llc-22 -mtriple=x86_64-unknown-linux-gnu -O2`.
target triple = "x86_64-unknown-linux-gnu"

define void @publish_pair(ptr %slot, i32 %tag, float %weight) {
  %bits = bitcast float %weight to i32
  %lo = zext i32 %tag to i64
  %wide = zext i32 %bits to i64
  %hi = shl i64 %wide, 32
  %both = or i64 %hi, %lo
  store atomic i64 %both, ptr %slot release, align 8
  ret void
}
