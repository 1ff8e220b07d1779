; expect: invalid
; An int may be the field.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !14
  store i32 2, ptr %q, align 4, !tbaa !11
  %v = load i32, ptr %p, align 4, !tbaa !14
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !14
  store i32 2, ptr %q, align 4, !tbaa !11
  %v = load i32, ptr %p, align 4, !tbaa !14
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!5 = !{!"pair", !3, i64 0, !3, i64 4}
!11 = !{!3, !3, i64 0}
!14 = !{!5, !3, i64 4}
