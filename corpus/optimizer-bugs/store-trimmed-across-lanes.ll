; One integer made of parts of two lanes is poison if either is.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p2, <2 x i64> %x5) {
entry:
  %v6 = getelementptr i8, ptr %p2, i64 16
  store <2 x i64> %x5, ptr %v6, align 8
  %v29 = getelementptr i32, ptr %p2, i64 6
  %0 = getelementptr i8, ptr %p2, i64 22
  %1 = load <4 x i16>, ptr %0, align 2
  %2 = shufflevector <4 x i16> %1, <4 x i16> poison, <2 x i32> <i32 1, i32 2>
  %v30 = bitcast <2 x i16> %2 to i32
  %v39 = zext i32 %v30 to i64
  store i64 %v39, ptr %v6, align 8
  store ptr %p2, ptr %v29, align 8
  ret void
}
