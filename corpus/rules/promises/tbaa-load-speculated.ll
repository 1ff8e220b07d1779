; expect: invalid
; The hoisted load reads a float as an int, and its value is used.

define i32 @src(ptr %p, ptr %q, i1 %c) {
  store float 1.0, ptr %q, align 4, !tbaa !12
  br i1 %c, label %a, label %b
a:
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
b:
  %w = load i32, ptr %p, align 4
  ret i32 %w
}

define i32 @tgt(ptr %p, ptr %q, i1 %c) {
  store float 1.0, ptr %q, align 4, !tbaa !12
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
