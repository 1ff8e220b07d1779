; expect: invalid
; https://github.com/llvm/llvm-project/issues/67060
; VectorCombine turns an update of one bit of a <16 x i1> into a scalar store.
; With %bits pointing to a 2-byte object the source changes bit 11 and keeps the rest. The output stores an i1 at byte
; offset 11, outside the object, and leaves bit 11 alone.
; @tgt is the output of `opt-16 -passes=vector-combine`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %bits, i1 %b) {
  %all = load <16 x i1>, ptr %bits, align 2
  %new = insertelement <16 x i1> %all, i1 %b, i32 11
  store <16 x i1> %new, ptr %bits, align 2
  ret void
}

define void @tgt(ptr %bits, i1 %b) {
  %1 = getelementptr inbounds <16 x i1>, ptr %bits, i32 0, i32 11
  store i1 %b, ptr %1, align 1
  ret void
}
