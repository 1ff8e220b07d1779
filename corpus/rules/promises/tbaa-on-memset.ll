; expect: invalid
; The memset may cover the float.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define float @src(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  %v = load float, ptr %q, align 4, !tbaa !12
  ret float %v
}

define float @tgt(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false), !tbaa !11
  %v = load float, ptr %q, align 4, !tbaa !12
  ret float %v
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
