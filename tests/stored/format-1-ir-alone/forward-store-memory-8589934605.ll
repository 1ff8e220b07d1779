; expect: invalid memory
; ldst finding, format 1
; memory in forward-store: the byte at A is 0xff in the source but 0x00 in the target
; compiler: --inject forward-store/no-clobber-between
; reduced from: ldst gen --seed 8589934605 --target aarch64 --size 16
; reproduce: ldst check forward-store-memory-8589934605.ll

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i64 %v9, ptr %v41, ptr %v10, ptr %v6) {
entry:
  store i64 0, ptr %v6, align 4
  store i64 %v9, ptr %v10, align 16
  %v12 = load i64, ptr %v6, align 4
  store i64 %v12, ptr %v41, align 8
  ret void
}

define void @tgt(i64 %v9, ptr %v41, ptr %v10, ptr %v6) {
entry:
  store i64 0, ptr %v6, align 4
  store i64 %v9, ptr %v10, align 16
  store i64 0, ptr %v41, align 8
  ret void
}
