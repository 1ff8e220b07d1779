; expect: invalid
; Two loads are sunk into one, which keeps the larger alignment.
; The target is from `opt-16 -S -passes=gvn-sink`.
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i32 @src(i1 %x0, ptr %v1, ptr %v4) {
entry:
  br i1 %x0, label %b1, label %b2

b1:
  %v2 = load i32, ptr %v1, align 8
  br label %b3

b2:
  %v5 = load i32, ptr %v4, align 1
  br label %b3

b3:
  %v7 = phi i32 [ %v2, %b1 ], [ %v5, %b2 ]
  ret i32 %v7
}

define i32 @tgt(i1 %x0, ptr %v1, ptr %v4) {
entry:
  br i1 %x0, label %b1, label %b2

b1:
  br label %b3

b2:
  br label %b3

b3:
  %v1.sink = phi ptr [ %v1, %b1 ], [ %v4, %b2 ]
  %v2 = load i32, ptr %v1.sink, align 8
  ret i32 %v2
}
