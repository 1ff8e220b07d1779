; expect: invalid
; https://github.com/llvm/llvm-project/issues/89672
; A conditional store is speculated, with its larger alignment.
; The target is from `llc-16 -O2 -mattr=+lse,+strict-align`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i1 %x1, i32 %x2, ptr %v0) "target-features"="+lse,+strict-align" {
entry:
  store i32 0, ptr %v0, align 1
  br i1 %x1, label %b1, label %b2

b1:
  store i32 %x2, ptr %v0, align 4
  ret void

b2:
  ret void
}
