; expect: invalid
; A call that may not return is hoisted above a volatile load.
; The target is from `opt-22 -S -passes=licm`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

declare i32 @f.callee0() local_unnamed_addr nounwind readnone

define i64 @src(ptr %v2) {
entry:
  br label %b1

b1:
  %v3 = load volatile i64, ptr %v2, align 8
  %v6 = call i32 @f.callee0()
  br label %b1
}

define i64 @tgt(ptr %v2) {
entry:
  %v6 = call i32 @f.callee0()
  br label %b1

b1:
  %v3 = load volatile i64, ptr %v2, align 8
  br label %b1
}
