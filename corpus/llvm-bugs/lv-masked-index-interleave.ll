; expect: invalid
; https://github.com/llvm/llvm-project/issues/156849
; The loop vectorizer treats a wrapping ring index as a constant stride.
; On every call, with @ring a 16-element array, iterations 4 to 7 of the source read elements 12, 15, 2 and 5. The
; output loads elements 12 to 23 in one access, past the end, and uses 18 and 21 in place of 2 and 5.
; @tgt is the output of `opt-19 -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=1 -enable-interleaved-mem-accesses`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@ring = global [16 x i32] zeroinitializer, align 4
@picked = global [16 x i32] zeroinitializer, align 4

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
  br i1 false, label %scalar.ph, label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %0 = add i64 %index, 0
  %1 = mul nuw nsw i64 %0, 3
  %2 = and i64 %1, 15
  %3 = getelementptr inbounds i32, ptr @ring, i64 %2
  %4 = getelementptr inbounds i32, ptr %3, i32 0
  %wide.vec = load <12 x i32>, ptr %4, align 4
  %strided.vec = shufflevector <12 x i32> %wide.vec, <12 x i32> poison, <4 x i32> <i32 0, i32 3, i32 6, i32 9>
  %5 = getelementptr inbounds i32, ptr @picked, i64 %0
  %6 = getelementptr inbounds i32, ptr %5, i32 0
  store <4 x i32> %strided.vec, ptr %6, align 4
  %index.next = add nuw i64 %index, 4
  %7 = icmp eq i64 %index.next, 12
  br i1 %7, label %middle.block, label %vector.body, !llvm.loop !10

middle.block:
  br label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i64 [ 12, %middle.block ], [ 0, %entry ]
  br label %loop

vector.scevcheck:                                 ; No predecessors!
  unreachable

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
!13 = distinct !{!13, !12, !11}
