; expect: invalid
; Two stores become one vector store below a call that may unwind.
; The target is from `opt-22 -S -passes=slp-vectorizer`.
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

declare i32 @f.callee0() readnone

define void @src(ptr %p0) {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 16
  store i32 0, ptr %v0, align 4
  %v2 = call i32 @f.callee0()
  %v3 = getelementptr i8, ptr %p0, i64 20
  store i32 1, ptr %v3, align 4
  ret void
}

define void @tgt(ptr %p0) {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 16
  %v2 = call i32 @f.callee0()
  store <2 x i32> <i32 0, i32 1>, ptr %v0, align 4
  ret void
}
