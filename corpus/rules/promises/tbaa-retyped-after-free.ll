; expect: valid
; The second object is new, whatever its address.
declare noalias ptr @malloc(i64)
declare void @free(ptr)

define i32 @src(ptr %p) {
  store float 1.0, ptr %p, align 4, !tbaa !12
  call void @free(ptr %p)
  %q = call ptr @malloc(i64 4)
  store i32 1, ptr %q, align 4, !tbaa !11
  %v = load i32, ptr %q, align 4, !tbaa !11
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store float 1.0, ptr %p, align 4, !tbaa !12
  call void @free(ptr %p)
  %q = call ptr @malloc(i64 4)
  store i32 1, ptr %q, align 4, !tbaa !11
  %v = load i32, ptr %q, align 4, !tbaa !11
  ret i32 1
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
