; expect: invalid
; https://github.com/llvm/llvm-project/issues/52950
; LoadStoreVectorizer hoists a load above a call that may never return.
; With %arr pointing to a 4-byte object and a callee that loops forever, the source never reads the second element.
; The output reads 8 bytes before the call, past the end of the object.
; @tgt is the output of `opt-13 --force-opaque-pointers -passes=load-store-vectorizer`.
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
  %1 = load <2 x i32>, ptr %arr, align 4
  %a1 = extractelement <2 x i32> %1, i32 0
  %b2 = extractelement <2 x i32> %1, i32 1
  call void @spin_if_short(i32 %len)
  %s = add i32 %a1, %b2
  ret i32 %s
}
