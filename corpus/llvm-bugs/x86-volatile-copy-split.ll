; expect: invalid
; https://github.com/llvm/llvm-project/pull/199698
; A volatile 16-byte load and store are each cut into three.
; For any pointers the IR makes one 16-byte volatile read and one 16-byte volatile write, both legal on this target. The
; assembly makes three reads and three writes and interleaves them.
; The assembly is from `llc-22 -mtriple=x86_64-unknown-linux-gnu -O2`.
target triple = "x86_64-unknown-linux-gnu"

define void @snapshot(ptr noalias %device, ptr noalias %out, i32 %command) {
  %ctl = getelementptr i8, ptr %device, i64 8
  store i32 %command, ptr %ctl, align 4
  %state = load volatile <2 x i64>, ptr %device, align 8
  store volatile <2 x i64> %state, ptr %out, align 8
  ret void
}
