; expect: valid
; The callees write only a local, so they cannot give %p another type.
declare void @use(ptr)

define i32 @src(ptr %p, ptr %q) {
  %a = alloca i32, align 4
  %u = load i32, ptr %p, align 4, !tbaa !11
  call void @use(ptr %a) nounwind willreturn nosync memory(argmem: write)
  store float 1.0, ptr %q, align 4, !tbaa !12
  call void @use(ptr %a) nounwind willreturn nosync memory(argmem: write)
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  %a = alloca i32, align 4
  %u = load i32, ptr %p, align 4, !tbaa !11
  call void @use(ptr %a) nounwind willreturn nosync memory(argmem: write)
  store float 1.0, ptr %q, align 4, !tbaa !12
  call void @use(ptr %a) nounwind willreturn nosync memory(argmem: write)
  %v = load i32, ptr %p, align 4, !tbaa !11
  ret i32 %u
}

!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
