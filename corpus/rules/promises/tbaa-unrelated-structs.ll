; expect: valid
; Neither struct holds the other.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !13
  store i32 2, ptr %q, align 4, !tbaa !15
  %v = load i32, ptr %p, align 4, !tbaa !13
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !13
  store i32 2, ptr %q, align 4, !tbaa !15
  %v = load i32, ptr %p, align 4, !tbaa !13
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!5 = !{!"pair", !3, i64 0, !3, i64 4}
!6 = !{!"other", !3, i64 0, !3, i64 4}
!13 = !{!5, !3, i64 0}
!15 = !{!6, !3, i64 0}
