; expect: invalid
; https://github.com/llvm/llvm-project/pull/199728
; A volatile store is merged into the plain store before it.
; The target is from `opt-22 -S -passes=dse`.
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @src(ptr %v4) {
entry:
  store i16 0, ptr %v4, align 2
  store volatile i8 0, ptr %v4, align 1
  ret void
}

define void @tgt(ptr %v4) {
entry:
  store i16 0, ptr %v4, align 2
  ret void
}
