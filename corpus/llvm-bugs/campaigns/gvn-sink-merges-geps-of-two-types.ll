; expect: invalid
; https://github.com/llvm/llvm-project/issues/85333
; Two `getelementptr`s of different element types are sunk into one.
; The target is from `opt-16 -S -passes=gvn-sink`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p0, i1 %v0) {
entry:
  br i1 %v0, label %b1, label %b2

b1:
  %v2 = getelementptr i32, ptr %p0, i64 3
  %v3 = load i32, ptr %v2, align 4
  br label %b3

b2:
  %v6 = getelementptr i8, ptr %p0, i64 13
  %v7 = load i32, ptr %v6, align 1
  br label %b3

b3:
  ret void
}

define void @tgt(ptr %p0, i1 %v0) {
entry:
  br i1 %v0, label %b1, label %b2

b1:
  br label %b3

b2:
  br label %b3

b3:
  %.sink = phi i64 [ 3, %b1 ], [ 13, %b2 ]
  %v2 = getelementptr i32, ptr %p0, i64 %.sink
  %v3 = load i32, ptr %v2, align 4
  ret void
}
