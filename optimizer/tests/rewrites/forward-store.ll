target triple = "x86_64-unknown-linux-gnu"

declare void @unknown(ptr)
declare void @touches_memory() nosync

define i16 @fires(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}

define i16 @fires-across-blocks(ptr %p, i32 %x, i1 %c) {
entry:
  store i32 %x, ptr %p
  br i1 %c, label %then, label %else
then:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 0, ptr %next
  br label %join
else:
  br label %join
join:
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}

define i16 @not-volatile(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load volatile i16, ptr %high, align 2
  ret i16 %got
}

define i16 @not-atomic(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load atomic i16, ptr %high seq_cst, align 2
  ret i16 %got
}

define i16 @no-clobber-between(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p
  store i8 1, ptr %q
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}

define i32 @not-captured(i32 %x) {
  %local = alloca i32
  call void @unknown(ptr %local)
  store i32 %x, ptr %local
  call void @touches_memory()
  %got = load i32, ptr %local
  ret i32 %got
}

define i32 @types-disjoint(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p, !tbaa !22
  store i8 1, ptr %q, !tbaa !21
  %got = load i32, ptr %p, !tbaa !22
  ret i32 %got
}

define i32 @scopes-disjoint(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p, !alias.scope !41
  store i8 1, ptr %q, !noalias !42
  %got = load i32, ptr %p, !alias.scope !41
  ret i32 %got
}

define i16 @no-handover-between(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  fence release
  fence acquire
  %high = getelementptr inbounds i8, ptr %p, i64 2
  %got = load i16, ptr %high, align 2
  ret i16 %got
}

!10 = !{!"types"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!21 = !{!11, !11, i64 0}
!22 = !{!12, !12, i64 0}
!30 = distinct !{!30}
!31 = distinct !{!31, !30}
!32 = distinct !{!32, !30}
!41 = !{!31}
!42 = !{!32}
