; expect: never-invalid
; The check for overlap compares the pointers, but nothing that a caller sees depends on its result.
target triple = "x86_64-unknown-linux-gnu"

declare i64 @llvm.umax.i64(i64, i64) nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn readnone

define void @src(i64 %i0, i32 %x2, ptr %p3, ptr %v2) {
entry:
  br label %b1

b1:
  %v1 = phi i64 [ 1, %entry ], [ %v7, %b1 ]
  %v3 = load i32, ptr %v2, align 4
  %v4 = xor i32 %v3, %x2
  %v5 = getelementptr i32, ptr %p3, i64 %v1
  store i32 %v4, ptr %v5, align 4
  %v7 = add i64 %v1, 1
  %v8 = icmp ult i64 %v7, %i0
  br i1 %v8, label %b1, label %b2

b2:
  ret void
}

define void @tgt(i64 %i0, i32 %x2, ptr writeonly nocapture %p3, ptr readonly nocapture %v2) local_unnamed_addr nofree norecurse nosync nounwind argmemonly {
entry:
  %umax = tail call i64 @llvm.umax.i64(i64 %i0, i64 2)
  %0 = add i64 %umax, -1
  %min.iters.check = icmp ult i64 %i0, 9
  br i1 %min.iters.check, label %b1.preheader, label %vector.memcheck

vector.memcheck:
  %scevgep = getelementptr i8, ptr %p3, i64 4
  %1 = shl i64 %umax, 2
  %scevgep1 = getelementptr i8, ptr %p3, i64 %1
  %scevgep2 = getelementptr i8, ptr %v2, i64 4
  %bound0 = icmp ult ptr %scevgep, %scevgep2
  %bound1 = icmp ult ptr %v2, %scevgep1
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %b1.preheader, label %vector.ph

vector.ph:
  %n.vec = and i64 %0, -8
  %2 = load i32, ptr %v2, align 4, !alias.scope !0
  %3 = or disjoint i64 %n.vec, 1
  %4 = xor i32 %2, %x2
  %broadcast.splatinsert = insertelement <4 x i32> poison, i32 %4, i64 0
  %broadcast.splat = shufflevector <4 x i32> %broadcast.splatinsert, <4 x i32> poison, <4 x i32> zeroinitializer
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %5 = getelementptr i32, ptr %p3, i64 %index
  %6 = getelementptr i8, ptr %5, i64 4
  %7 = getelementptr i8, ptr %5, i64 20
  store <4 x i32> %broadcast.splat, ptr %6, align 4, !alias.scope !1, !noalias !0
  store <4 x i32> %broadcast.splat, ptr %7, align 4, !alias.scope !1, !noalias !0
  %index.next = add nuw i64 %index, 8
  %8 = icmp eq i64 %index.next, %n.vec
  br i1 %8, label %middle.block, label %vector.body, !llvm.loop !2

middle.block:
  %cmp.n = icmp eq i64 %0, %n.vec
  br i1 %cmp.n, label %b2, label %b1.preheader

b1.preheader:
  %v1.ph = phi i64 [ 1, %vector.memcheck ], [ 1, %entry ], [ %3, %middle.block ]
  br label %b1

b1:
  %v1 = phi i64 [ %v7, %b1 ], [ %v1.ph, %b1.preheader ]
  %v3 = load i32, ptr %v2, align 4
  %v4 = xor i32 %v3, %x2
  %v5 = getelementptr i32, ptr %p3, i64 %v1
  store i32 %v4, ptr %v5, align 4
  %v7 = add nuw i64 %v1, 1
  %exitcond.not = icmp eq i64 %v7, %umax
  br i1 %exitcond.not, label %b2, label %b1, !llvm.loop !3

b2:
  ret void
}

!0 = !{!4}
!1 = !{!5}
!2 = distinct !{!2, !6, !7}
!3 = distinct !{!3, !6}
!4 = distinct !{!4, !8}
!5 = distinct !{!5, !8}
!6 = !{!"llvm.loop.isvectorized", i32 1}
!7 = !{!"llvm.loop.unroll.runtime.disable"}
!8 = distinct !{!8, !"LVerDomain"}
