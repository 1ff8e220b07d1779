; expect: invalid
; https://github.com/llvm/llvm-project/issues/212468
; VectorCombine reuses an unsigned lane number as a signed GEP index.
; With %vec pointing to the start of a 16-byte object the source writes %x to bytes 12 to 15. The output sign-extends
; the i2 index to -1 and writes the 4 bytes before the object.
; @tgt is the output of `opt-22 -passes=vector-combine`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %vec, i32 %x) {
  %old = load <4 x i32>, ptr %vec, align 4
  %new = insertelement <4 x i32> %old, i32 %x, i2 3
  store <4 x i32> %new, ptr %vec, align 4
  ret void
}

define void @tgt(ptr %vec, i32 %x) {
  %1 = getelementptr inbounds <4 x i32>, ptr %vec, i2 0, i2 -1
  store i32 %x, ptr %1, align 4
  ret void
}
