target triple = "aarch64-unknown-linux-gnu"

define ptr @fires(ptr %p, i64 %x1) {
  store i64 %x1, ptr %p, align 8
  %next = getelementptr i8, ptr %p, i64 8
  ret ptr %next
}

define ptr @fires-before(ptr %p, i64 %x1) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 -16
  store i64 %x1, ptr %at1, align 8
  %next = getelementptr i8, ptr %p, i64 -16
  ret ptr %next
}

define ptr @offset-fits(ptr %p, i64 %x1) {
  store i64 %x1, ptr %p, align 8
  %next = getelementptr i8, ptr %p, i64 264
  ret ptr %next
}

define ptr @same-address(ptr %p, i64 %x1) {
  %at1 = getelementptr inbounds i8, ptr %p, i32 8
  store i64 %x1, ptr %at1, align 8
  %next = getelementptr i8, ptr %p, i64 16
  ret ptr %next
}

define void @fires-in-a-loop(ptr %start, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  store i32 0, ptr %p, align 4
  %next = getelementptr i8, ptr %p, i64 4
  %more = icmp ult ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
