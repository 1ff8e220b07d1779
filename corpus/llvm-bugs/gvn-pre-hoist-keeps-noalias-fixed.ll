; expect: correct
; https://github.com/llvm/llvm-project/pull/197948
; @tgt is the output of `opt-19 -passes=gvn`, which does not have the bug.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"

define i8 @src(ptr %src, ptr %other, i1 %a, i1 %b) {
entry:
  store i8 9, ptr %other, align 1, !alias.scope !2
  br i1 %a, label %write, label %split
write:
  store i8 3, ptr %src, align 1
  br label %join
split:
  br i1 %b, label %join, label %side
side:
  %any = load i8, ptr %src, align 1
  ret i8 %any
join:
  %apart = load i8, ptr %src, align 1, !noalias !2
  ret i8 %apart
}

define i8 @tgt(ptr %src, ptr %other, i1 %a, i1 %b) {
entry:
  store i8 9, ptr %other, align 1, !alias.scope !10
  br i1 %a, label %write, label %split

write:
  store i8 3, ptr %src, align 1
  br label %join

split:
  %apart.pre = load i8, ptr %src, align 1
  br i1 %b, label %join, label %side

side:
  ret i8 %apart.pre

join:
  %apart = phi i8 [ %apart.pre, %split ], [ 3, %write ]
  ret i8 %apart
}

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"other"}
!2 = !{!1}
!10 = !{!11}
!11 = distinct !{!11, !12, !"other"}
!12 = distinct !{!12, !"domain"}
