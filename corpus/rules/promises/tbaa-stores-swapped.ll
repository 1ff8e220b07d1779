; expect: valid
; An int and a float do not overlap.

define void @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store float 1.0, ptr %q, align 4, !tbaa !12
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  store float 1.0, ptr %q, align 4, !tbaa !12
  store i32 1, ptr %p, align 4, !tbaa !11
  ret void
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
