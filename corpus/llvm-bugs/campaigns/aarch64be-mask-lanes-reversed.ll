; expect: invalid
; A masked load takes the lanes of its mask in the wrong order.
; The target is from `llc-19 -O2`.
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

declare <2 x i16> @llvm.masked.load.v2i16.p0(ptr, i32, <2 x i1>, <2 x i16>)

define <2 x i16> @f(<2 x i1> %x1, ptr %v2) {
entry:
  %v7 = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %v2, i32 4, <2 x i1> %x1, <2 x i16> zeroinitializer)
  ret <2 x i16> %v7
}
