; expect: correct
; https://github.com/llvm/llvm-project/issues/156849
; @tgt is the output of `opt-22 -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=1 -enable-
; interleaved-mem-accesses`, which does not have the bug.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@ring = global [16 x i32] zeroinitializer, align 4
@picked = global [16 x i32] zeroinitializer, align 4
declare { i4, i1 } @llvm.umul.with.overflow.i4(i4, i4) nocallback nocreateundeforpoison nofree nosync nounwind
      speculatable willreturn memory(none)

define void @src() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i1, %loop ]
  %step = mul nuw nsw i64 %i, 3
  %slot = and i64 %step, 15
  %from = getelementptr inbounds i32, ptr @ring, i64 %slot
  %x = load i32, ptr %from, align 4
  %to = getelementptr inbounds i32, ptr @picked, i64 %i
  store i32 %x, ptr %to, align 4
  %i1 = add nuw nsw i64 %i, 1
  %end = icmp eq i64 %i1, 16
  br i1 %end, label %out, label %loop
out:
  ret void
}

define void @tgt() {
entry:
  br label %vector.scevcheck

vector.scevcheck:
  %mul = call { i4, i1 } @llvm.umul.with.overflow.i4(i4 3, i4 -1)
  %mul.overflow = extractvalue { i4, i1 } %mul, 1
  br i1 %mul.overflow, label %scalar.ph, label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %0 = add i64 %index, 0
  %1 = add i64 %index, 1
  %2 = add i64 %index, 2
  %3 = add i64 %index, 3
  %4 = mul nuw nsw i64 %0, 3
  %5 = mul nuw nsw i64 %1, 3
  %6 = mul nuw nsw i64 %2, 3
  %7 = mul nuw nsw i64 %3, 3
  %8 = and i64 %4, 15
  %9 = and i64 %5, 15
  %10 = and i64 %6, 15
  %11 = and i64 %7, 15
  %12 = getelementptr inbounds i32, ptr @ring, i64 %8
  %13 = getelementptr inbounds i32, ptr @ring, i64 %9
  %14 = getelementptr inbounds i32, ptr @ring, i64 %10
  %15 = getelementptr inbounds i32, ptr @ring, i64 %11
  %16 = load i32, ptr %12, align 4
  %17 = load i32, ptr %13, align 4
  %18 = load i32, ptr %14, align 4
  %19 = load i32, ptr %15, align 4
  %20 = insertelement <4 x i32> poison, i32 %16, i32 0
  %21 = insertelement <4 x i32> %20, i32 %17, i32 1
  %22 = insertelement <4 x i32> %21, i32 %18, i32 2
  %23 = insertelement <4 x i32> %22, i32 %19, i32 3
  %24 = getelementptr inbounds i32, ptr @picked, i64 %0
  store <4 x i32> %23, ptr %24, align 4
  %index.next = add nuw i64 %index, 4
  %25 = icmp eq i64 %index.next, 12
  br i1 %25, label %middle.block, label %vector.body, !llvm.loop !10

middle.block:
  br label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i64 [ 12, %middle.block ], [ 0, %vector.scevcheck ]
  br label %loop

loop:
  %i = phi i64 [ %bc.resume.val, %scalar.ph ], [ %i1, %loop ]
  %step = mul nuw nsw i64 %i, 3
  %slot = and i64 %step, 15
  %from = getelementptr inbounds i32, ptr @ring, i64 %slot
  %x = load i32, ptr %from, align 4
  %to = getelementptr inbounds i32, ptr @picked, i64 %i
  store i32 %x, ptr %to, align 4
  %i1 = add nuw nsw i64 %i, 1
  %end = icmp eq i64 %i1, 16
  br i1 %end, label %out, label %loop, !llvm.loop !13

out:
  ret void
}

!10 = distinct !{!10, !11, !12}
!11 = !{!"llvm.loop.isvectorized", i32 1}
!12 = !{!"llvm.loop.unroll.runtime.disable"}
!13 = distinct !{!13, !11}
