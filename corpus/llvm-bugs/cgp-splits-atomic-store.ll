; expect: invalid
; https://github.com/llvm/llvm-project/pull/199592
; CodeGenPrepare splits a 64-bit release store into two plain 32-bit stores.
; A second thread doing an acquire load of %cell sees either the whole old or the whole new word in the source, and
; synchronises with the store. In the output that load races with two plain stores, so it reads undef and gains no
; ordering.
; @tgt is the output of `opt-22 -codegenprepare`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %cell, float %weight, i32 %tag) {
  %wbits = bitcast float %weight to i32
  %low = zext i32 %wbits to i64
  %t = zext i32 %tag to i64
  %high = shl nuw i64 %t, 32
  %word = or i64 %high, %low
  store atomic i64 %word, ptr %cell release, align 8
  ret void
}

define void @tgt(ptr %cell, float %weight, i32 %tag) {
  %wbits = bitcast float %weight to i32
  %low = zext i32 %wbits to i64
  %t = zext i32 %tag to i64
  %high = shl nuw i64 %t, 32
  %word = or i64 %high, %low
  store i32 %wbits, ptr %cell, align 8
  %1 = getelementptr i32, ptr %cell, i32 1
  store i32 %tag, ptr %1, align 4
  ret void
}
