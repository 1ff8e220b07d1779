; expect: invalid
; Storing another type gives the bytes that type, so the source is defined.

define float @src(ptr %p) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store float 2.0, ptr %p, align 4, !tbaa !12
  %v = load float, ptr %p, align 4, !tbaa !12
  ret float %v
}

define float @tgt(ptr %p) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store float 2.0, ptr %p, align 4, !tbaa !12
  %v = load float, ptr %p, align 4, !tbaa !12
  ret float 1.0
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
