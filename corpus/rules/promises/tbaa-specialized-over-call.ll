; expect: invalid
; The float is read as an int, whatever the callee does elsewhere.
declare void @g()

define i32 @src(ptr %p, ptr %q) {
  store float 1.0, ptr %q, align 4, !tbaa !12
  call void @g() nounwind willreturn nosync memory(inaccessiblemem: write)
  %v = load i32, ptr %p, align 4, !tbaa !10
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store float 1.0, ptr %q, align 4, !tbaa !12
  call void @g() nounwind willreturn nosync memory(inaccessiblemem: write)
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
