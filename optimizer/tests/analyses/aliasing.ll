; The last load is forwarded in the functions named `yes-`, and stays in those named `no-`.
target triple = "x86_64-unknown-linux-gnu"

declare void @llvm.experimental.noalias.scope.decl(metadata)
declare void @retypes() nounwind willreturn nosync memory(inaccessiblemem: readwrite)

define i32 @yes-noalias(ptr noalias %p, ptr %q) {
  store i32 7, ptr %p
  store i32 1, ptr %q
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-two-parameters(ptr %p, ptr %q) {
  store i32 7, ptr %p
  store i32 1, ptr %q
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @yes-other-type(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !22
  store i32 1, ptr %q, !tbaa !23
  %got = load i32, ptr %p, !tbaa !22
  ret i32 %got
}

define i32 @no-type-across-call(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !22
  store i32 1, ptr %q, !tbaa !23
  call void @retypes()
  %got = load i32, ptr %p, !tbaa !22
  ret i32 %got
}

define i32 @yes-other-field(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !24
  store i32 1, ptr %q, !tbaa !25
  %got = load i32, ptr %p, !tbaa !24
  ret i32 %got
}

define i32 @no-field-and-scalar(ptr %p, ptr %q) {
  store i32 7, ptr %p, !tbaa !25
  store i32 1, ptr %q, !tbaa !22
  %got = load i32, ptr %p, !tbaa !25
  ret i32 %got
}

define i32 @yes-excluded-scope(ptr %p, ptr %q) {
  store i32 7, ptr %p, !alias.scope !41
  store i32 1, ptr %q, !noalias !41
  %got = load i32, ptr %p, !alias.scope !41
  ret i32 %got
}

define i32 @no-scope-restarted(ptr %p, ptr %q) {
  store i32 7, ptr %p, !alias.scope !41
  store i32 1, ptr %q, !noalias !41
  call void @llvm.experimental.noalias.scope.decl(metadata !41)
  %got = load i32, ptr %p, !alias.scope !41
  ret i32 %got
}

define i32 @yes-bounded-index(ptr %p, i64 %i) {
  store i32 7, ptr %p
  %index = and i64 %i, 3
  %rest = getelementptr inbounds i8, ptr %p, i64 4
  %at = getelementptr i32, ptr %rest, i64 %index
  store i32 1, ptr %at
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-free-index(ptr %p, i64 %i) {
  store i32 7, ptr %p
  %rest = getelementptr inbounds i8, ptr %p, i64 4
  %at = getelementptr i32, ptr %rest, i64 %i
  store i32 1, ptr %at
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-select-of-noalias(ptr noalias %p, ptr %q, i1 %c) {
  store i32 7, ptr %p
  %either = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %either
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-write-later-in-loop(ptr %p, ptr %q, i1 %c) {
entry:
  store i32 7, ptr %p
  br label %loop
loop:
  %got = load i32, ptr %p
  store i32 1, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %got
}

!10 = !{!"types"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"float", !11, i64 0}
!14 = !{!"pair", !12, i64 0, !12, i64 4}
!22 = !{!12, !12, i64 0}
!23 = !{!13, !13, i64 0}
!24 = !{!14, !12, i64 0}
!25 = !{!14, !12, i64 4}
!30 = distinct !{!30}
!31 = distinct !{!31, !30}
!41 = !{!31}
