; expect: valid
; The assembly is from `llc-14 -opaque-pointers -mtriple=riscv64-unknown-linux-gnu -O2`.
target triple = "riscv64-unknown-linux-gnu"

define void @latch(ptr %device, ptr %out) {
  %reg = getelementptr i8, ptr %device, i64 40
  %raw = load volatile i64, ptr %reg, align 8
  %up = shl i64 %raw, 32
  %low = ashr i64 %up, 32
  store i64 %low, ptr %out, align 8
  ret void
}
