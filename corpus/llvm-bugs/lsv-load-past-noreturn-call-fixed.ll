; expect: correct
; https://github.com/llvm/llvm-project/issues/52950
; @tgt is the output of `opt-22 -passes=load-store-vectorizer`, which does not have the bug.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare void @spin_if_short(i32) readnone nounwind

define i32 @src(ptr %arr, i32 %len) {
  %next = getelementptr i32, ptr %arr, i64 1
  %a = load i32, ptr %arr, align 4
  call void @spin_if_short(i32 %len)
  %b = load i32, ptr %next, align 4
  %s = add i32 %a, %b
  ret i32 %s
}

define i32 @tgt(ptr %arr, i32 %len) {
  %next = getelementptr i32, ptr %arr, i64 1
  %a = load i32, ptr %arr, align 4
  call void @spin_if_short(i32 %len)
  %b = load i32, ptr %next, align 4
  %s = add i32 %a, %b
  ret i32 %s
}
