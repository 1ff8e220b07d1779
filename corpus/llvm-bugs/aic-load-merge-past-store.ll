; expect: invalid
; https://github.com/llvm/llvm-project/issues/169921
; AggressiveInstCombine merges byte loads above a store because it gives alias analysis a size in bits.
; With %src = @status, initially 0, the source reads byte 0 before the store and bytes 1 to 3 after it, returning
; 0xFFFFFF00. The output reads all four bytes before the store and returns 0.
; @tgt is the output of `opt-19 -passes=aggressive-instcombine`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@status = global i32 0, align 4

define i32 @src(ptr %src) {
  %at1 = getelementptr i8, ptr %src, i64 1
  %at2 = getelementptr i8, ptr %src, i64 2
  %at3 = getelementptr i8, ptr %src, i64 3
  %b0 = load i8, ptr %src, align 1
  store i32 -1, ptr @status, align 4
  %b1 = load i8, ptr %at1, align 1
  %b2 = load i8, ptr %at2, align 1
  %b3 = load i8, ptr %at3, align 1
  %z3 = zext i8 %b3 to i32
  %s3 = shl i32 %z3, 24
  %z2 = zext i8 %b2 to i32
  %s2 = shl i32 %z2, 16
  %z1 = zext i8 %b1 to i32
  %s1 = shl i32 %z1, 8
  %z0 = zext i8 %b0 to i32
  %o32 = or i32 %s3, %s2
  %o321 = or i32 %o32, %s1
  %word = or i32 %o321, %z0
  ret i32 %word
}

define i32 @tgt(ptr %src) {
  %b0 = load i32, ptr %src, align 1
  store i32 -1, ptr @status, align 4
  ret i32 %b0
}
