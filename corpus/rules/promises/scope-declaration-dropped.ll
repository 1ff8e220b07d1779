; expect: invalid
; Without the second declaration the two accesses are in one instance.
declare void @llvm.experimental.noalias.scope.decl(metadata)

define void @src(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 1, ptr %p, align 4, !alias.scope !23
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 2, ptr %q, align 4, !noalias !23
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 1, ptr %p, align 4, !alias.scope !23
  store i32 2, ptr %q, align 4, !noalias !23
  ret void
}

!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"a"}
!23 = !{!21}
