; expect: invalid
; https://github.com/llvm/llvm-project/issues/200379
; A volatile 64-bit load becomes a 32-bit load.
; For any %device the IR makes one 8-byte volatile read at offset 40. The assembly reads only 4 bytes.
; The assembly is from `llc-22 -mtriple=riscv64-unknown-linux-gnu -O2`.
target triple = "riscv64-unknown-linux-gnu"

define void @latch(ptr %device, ptr %out) {
  %reg = getelementptr i8, ptr %device, i64 40
  %raw = load volatile i64, ptr %reg, align 8
  %up = shl i64 %raw, 32
  %low = ashr i64 %up, 32
  store i64 %low, ptr %out, align 8
  ret void
}
