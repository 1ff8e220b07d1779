; expect: correct
; https://github.com/llvm/llvm-project/issues/67060
; @tgt is the output of `opt-22 -passes=vector-combine`, which does not have the bug.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %bits, i1 %b) {
  %all = load <16 x i1>, ptr %bits, align 2
  %new = insertelement <16 x i1> %all, i1 %b, i32 11
  store <16 x i1> %new, ptr %bits, align 2
  ret void
}

define void @tgt(ptr %bits, i1 %b) {
  %all = load <16 x i1>, ptr %bits, align 2
  %new = insertelement <16 x i1> %all, i1 %b, i32 11
  store <16 x i1> %new, ptr %bits, align 2
  ret void
}
