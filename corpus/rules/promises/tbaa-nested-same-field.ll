; expect: invalid
; Offset 4 of the outer struct is offset 0 of the inner.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !16
  store i32 2, ptr %q, align 4, !tbaa !13
  %v = load i32, ptr %p, align 4, !tbaa !16
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !16
  store i32 2, ptr %q, align 4, !tbaa !13
  %v = load i32, ptr %p, align 4, !tbaa !16
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!5 = !{!"pair", !3, i64 0, !3, i64 4}
!7 = !{!"outer", !4, i64 0, !5, i64 4}
!13 = !{!5, !3, i64 0}
!16 = !{!7, !3, i64 4}
