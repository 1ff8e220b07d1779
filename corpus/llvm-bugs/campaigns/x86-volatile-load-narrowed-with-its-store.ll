; expect: invalid
; A volatile load is narrowed along with the store that follows.
; The target is from `llc-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %v6) {
entry:
  %v7 = load volatile i16, ptr %v6, align 2
  %v8 = or i16 %v7, 3840
  store i16 %v8, ptr %v6, align 2
  ret void
}
