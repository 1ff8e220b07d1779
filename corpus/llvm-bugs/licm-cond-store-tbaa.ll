; expect: invalid
; https://github.com/llvm/llvm-project/pull/218031
; LICM trusts the TBAA tag of a store that never runs and adds an unconditional store.
; With %never = false, %off = 0 and %n = 1 the source overwrites the low half of %cell with 0 and returns 0. The
; output then writes the stale value 1 back to %cell, a store the source never made, and returns 1.
; @tgt is the output of `opt-22 -aa-pipeline=basic-aa,tbaa '-passes=loop-mssa(licm)'`.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i32 @src(i1 %never, i64 %off, i8 %n) {
entry:
  %cell = alloca [2 x i32], align 4
  store i32 1, ptr %cell, align 4
  %view = getelementptr i8, ptr %cell, i64 %off
  br label %loop
loop:
  %k = phi i8 [ 0, %entry ], [ %k1, %latch ]
  %kz = zext i8 %k to i16
  store i16 %kz, ptr %view, align 2, !tbaa !3
  br i1 %never, label %rare, label %latch
rare:
  %kw = zext i8 %k to i32
  store i32 %kw, ptr %cell, align 4, !tbaa !4
  br label %latch
latch:
  %k1 = add i8 %k, 1
  %more = icmp ult i8 %k1, %n
  br i1 %more, label %loop, label %out
out:
  %r = load i32, ptr %cell, align 4
  ret i32 %r
}

define i32 @tgt(i1 %never, i64 %off, i8 %n) {
entry:
  %cell = alloca [2 x i32], align 4
  store i32 1, ptr %cell, align 4
  %view = getelementptr i8, ptr %cell, i64 %off
  %cell.promoted = load i32, ptr %cell, align 1
  br label %loop

loop:
  %kw1 = phi i32 [ %cell.promoted, %entry ], [ %kw2, %latch ]
  %k = phi i8 [ 0, %entry ], [ %k1, %latch ]
  %kz = zext i8 %k to i16
  br i1 %never, label %rare, label %latch

rare:
  %kw = zext i8 %k to i32
  br label %latch

latch:
  %kw2 = phi i32 [ %kw, %rare ], [ %kw1, %loop ]
  %k1 = add i8 %k, 1
  %more = icmp ult i8 %k1, %n
  br i1 %more, label %loop, label %out

out:
  %kw2.lcssa = phi i32 [ %kw2, %latch ]
  %kz.lcssa = phi i16 [ %kz, %latch ]
  store i16 %kz.lcssa, ptr %view, align 2, !tbaa !10
  store i32 %kw2.lcssa, ptr %cell, align 1
  %r = load i32, ptr %cell, align 4
  ret i32 %r
}

!0 = !{!"types"}
!1 = !{!"half_word", !0, i64 0}
!2 = !{!"word", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"half_word", !12, i64 0}
!12 = !{!"types"}
