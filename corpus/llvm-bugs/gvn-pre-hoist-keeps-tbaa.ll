; expect: invalid aliasing
; Found by ldst; no report is known.
; A load moves above a volatile store that may not return, and keeps a type that rules out their overlap.
; @tgt is the output of `opt-22 -O2`.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr dereferenceable(32) %p0, i1 %x3, ptr %v12, ptr %v8) local_unnamed_addr #0 {
entry:
  br i1 %x3, label %b1, label %b2

b1:
  store i64 0, ptr %p0, align 8
  br label %b2

b2:
  store volatile i32 0, ptr %v8, align 16, !tbaa !0
  %v11 = load i64, ptr %p0, align 1, !tbaa !4
  store i64 %v11, ptr %v12, align 8
  ret void
}

define void @tgt(ptr captures(none) dereferenceable(32) %p0, i1 %x3, ptr writeonly captures(none) initializes((0, 8)) %v12, ptr %v8) local_unnamed_addr #1 {
entry:
  br i1 %x3, label %b1, label %entry.b2_crit_edge

entry.b2_crit_edge:
  %v11.pre = load i64, ptr %p0, align 1, !tbaa !4
  br label %b2

b1:
  store i64 0, ptr %p0, align 8
  br label %b2

b2:
  %v11 = phi i64 [ %v11.pre, %entry.b2_crit_edge ], [ 0, %b1 ]
  store volatile i32 0, ptr %v8, align 16, !tbaa !0
  store i64 %v11, ptr %v12, align 8
  ret void
}

attributes #0 = { noinline optnone }
attributes #1 = { nofree norecurse nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) }

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"char", !3, i64 0}
!3 = !{!"types"}
!4 = !{!5, !5, i64 0}
!5 = !{!"short", !2, i64 0}
