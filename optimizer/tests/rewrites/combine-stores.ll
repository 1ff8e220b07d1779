target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define void @fires(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  store i32 %y, ptr %next
  ret void
}

define void @fires-on-constants(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 1, ptr %p, align 8
  store i32 2, ptr %next
  ret void
}

define void @fires-over-acquire(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence acquire
  store i32 %y, ptr %next
  ret void
}

define void @fires-on-halves(ptr %p, i64 %w) {
  %low = trunc i64 %w to i32
  %shifted = lshr i64 %w, 32
  %high = trunc i64 %shifted to i32
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %low, ptr %p, align 8
  store i32 %high, ptr %next
  ret void
}

define void @fires-on-lanes(ptr %p, <4 x i32> %v) {
  %low = extractelement <4 x i32> %v, i32 2
  %high = extractelement <4 x i32> %v, i32 3
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %low, ptr %p, align 8
  store i32 %high, ptr %next
  ret void
}

define void @fires-on-overlap(ptr %p, i32 %y, i64 %w) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i64 %w, ptr %p, align 8
  store i32 %y, ptr %next
  ret void
}

define void @not-volatile(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store volatile i32 %x, ptr %p, align 8
  store i32 %y, ptr %next
  ret void
}

define void @not-atomic(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store atomic i32 %x, ptr %p seq_cst, align 8
  store i32 %y, ptr %next
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  store i8 1, ptr %q
  store i32 %y, ptr %next
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  %seen = load i32, ptr %q
  store i32 %y, ptr %next
  ret i32 %seen
}

define void @no-release-between(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  store i32 %y, ptr %next
  ret void
}

define void @no-exit-between(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  call void @may_exit()
  store i32 %y, ptr %next
  ret void
}

define void @no-gap(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 12
  store i32 %x, ptr %p, align 16
  store i32 %y, ptr %next
  ret void
}

define void @alignment-holds(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 4
  store i32 %y, ptr %next
  ret void
}

define i32 @metadata-holds(ptr %p, ptr %q, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8, !tbaa !22
  store i32 %y, ptr %next, !tbaa !23
  %seen = load i32, ptr %q, !tbaa !22
  ret i32 %seen
}

define void @keeps-provenance(ptr %p, ptr %q, i64 %w) {
  %next = getelementptr inbounds i8, ptr %p, i64 8
  store ptr %q, ptr %p, align 16
  store i64 %w, ptr %next
  ret void
}

!10 = !{!"types"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"float", !11, i64 0}
!22 = !{!12, !12, i64 0}
!23 = !{!13, !13, i64 0}
