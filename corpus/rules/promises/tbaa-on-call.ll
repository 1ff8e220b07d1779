; expect: valid
; The callee accesses only floats.
declare void @g()

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4, !tbaa !11
  call void @g() nosync, !tbaa !12
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4, !tbaa !11
  call void @g() nosync, !tbaa !12
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
