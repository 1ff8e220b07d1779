; expect: invalid
; The store moves into the instance that excludes it.
declare void @llvm.experimental.noalias.scope.decl(metadata)

define i32 @src(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 2, ptr %q, align 4, !noalias !23
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  %v = load i32, ptr %p, align 4, !alias.scope !23
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 2, ptr %q, align 4, !noalias !23
  %v = load i32, ptr %p, align 4, !alias.scope !23
  ret i32 %v
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
