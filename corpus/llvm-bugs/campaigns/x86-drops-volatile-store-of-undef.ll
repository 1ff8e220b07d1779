; expect: invalid
; A volatile store of undef is dropped, on other targets too.
; The target is from `llc-19 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %v9) {
entry:
  store volatile i8 undef, ptr %v9, align 1
  ret void
}
