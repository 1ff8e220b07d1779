; expect: invalid
; https://github.com/llvm/llvm-project/issues/215530
; A variable-lane store keeps the vector alignment, so an earlier load is moved below it.
; With 3 in element 1, %lane = 1, %fresh = 10 and %budget = 100 the IR returns 97. The assembly stores first, reads the
; new element and returns 90.
; The assembly is from `llc-22 -mtriple=x86_64-unknown-linux-gnu -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i32 @replace_lane(ptr %vec, i32 %lane, i32 %fresh, i32 %budget) {
  %pair = load i64, ptr %vec, align 16
  %upper = lshr i64 %pair, 32
  %old = trunc i64 %upper to i32
  %before = load <4 x i32>, ptr %vec, align 16
  %after = insertelement <4 x i32> %before, i32 %fresh, i32 %lane
  store <4 x i32> %after, ptr %vec, align 16
  %left = sub i32 %budget, %old
  ret i32 %left
}
