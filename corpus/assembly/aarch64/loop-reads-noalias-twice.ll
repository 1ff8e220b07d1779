; expect: valid
; Two pointers may read the same bytes, and an address does not say which of them is the `noalias` one.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p1, i64 %x2, ptr noalias %p4, ptr %v18, ptr %v16) {
entry:
  br label %b1

b1:
  %v2 = phi i8 [ 125, %entry ], [ %v23, %b3 ]
  %v3 = icmp ne i8 %v2, 126
  br i1 %v3, label %b3, label %b2

b2:
  ret void

b3:
  %v6 = getelementptr i64, ptr %p1, i64 %x2
  %v7 = load i64, ptr %v6, align 4
  %v12 = getelementptr i64, ptr %p4, i64 %x2
  %v13 = load i64, ptr %v12, align 8
  store i64 %v13, ptr %v16, align 1
  %v19 = load atomic i32, ptr %v18 acquire, align 4
  %v23 = add i8 %v2, 1
  br label %b1
}
