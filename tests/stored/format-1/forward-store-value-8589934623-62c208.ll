; expect: invalid value
; ldst finding, format 1
; value in forward-store: the result is 31 in the source but 0 in the target
; signature: forward-store/value/load+store+vector-store
; compiler: --inject forward-store/no-clobber-between
; reduced from: ldst gen --seed 8589934623 --target riscv64 --size 2 --dialect=ir-only
; reproduce: ldst check forward-store-value-8589934623-62c208.ll

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i32 @src(ptr %v0) {
entry:
  store <4 x i64> zeroinitializer, ptr %v0, align 8
  store i8 31, ptr %v0, align 1
  %v11 = load i32, ptr %v0, align 4
  ret i32 %v11
}

define i32 @tgt(ptr %v0) {
entry:
  store <4 x i64> zeroinitializer, ptr %v0, align 8
  store i8 31, ptr %v0, align 1
  ret i32 0
}
