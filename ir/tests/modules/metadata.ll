define i32 @f(ptr %p) !dbg !10 {
    #dbg_value(i32 %v, !11, !DIExpression(), !13)
  %v = load i32, ptr %p, align 4, !tbaa !22, !range !{i32 0, i32 9}, !custom.kind !30, !dbg !13
    #dbg_value(!DIArgList(i32 %v, i32 %w), !11,
      !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !13)
  %w = add i32 %v, 1
  call void @llvm.experimental.noalias.scope.decl(metadata !40)
  ret i32 %w, !dbg !DILocation(line: 2, scope: !10)
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a (1).c", directory: "!0")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), flags: DIFlagPrototyped | DIFlagArtificial, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "v", scope: !10, file: !1)
!13 = !DILocation(line: 1, column: 2, scope: !10)
!20 = !{!"root"}
!21 = !{!"int", !20, i64 0}
!22 = !{!21, !21, i64 0}
!30 = !{ptr @f, null}
!40 = !{!41}
!41 = distinct !{!41, !42}
!42 = distinct !{!42}
!99 = !{!"nothing uses this"}
