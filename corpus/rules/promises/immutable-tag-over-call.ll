; expect: valid
; The tag says that the location never changes.
declare void @g()

define i32 @src(ptr %p) {
  %u = load i32, ptr %p, align 4, !tbaa !40
  call void @g() nofree
  %v = load i32, ptr %p, align 4, !tbaa !40
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %u = load i32, ptr %p, align 4, !tbaa !40
  call void @g() nofree
  %v = load i32, ptr %p, align 4, !tbaa !40
  ret i32 %u
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!40 = !{!3, !3, i64 0, i64 1}
