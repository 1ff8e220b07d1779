; expect: invalid
; An access without a tag may alias anything.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store float 2.0, ptr %q, align 4
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store float 2.0, ptr %q, align 4
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!11 = !{!3, !3, i64 0}
