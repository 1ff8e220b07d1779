; expect: invalid
; Types of different trees may alias.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store i32 2, ptr %q, align 4, !tbaa !17
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !11
  store i32 2, ptr %q, align 4, !tbaa !17
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!8 = !{!"second root"}
!9 = !{!"word", !8, i64 0}
!11 = !{!3, !3, i64 0}
!17 = !{!9, !9, i64 0}
