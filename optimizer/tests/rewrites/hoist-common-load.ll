target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define i32 @fires(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @same-address(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %second = load i32, ptr %next
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @not-volatile(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load volatile i32, ptr %p
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @no-clobber-between(ptr %p, ptr %q, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  store i8 1, ptr %q
  %second = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @no-sync-between(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  fence release
  fence acquire
  %second = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @no-exit-between(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  call void @may_exit()
  %second = load i32, ptr %p
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @alignment-holds(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %p, align 1
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

define i32 @metadata-holds(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %first = load i32, ptr %p
  br label %join
else:
  %second = load i32, ptr %p, !range !1
  br label %join
join:
  %value = phi i32 [ %first, %then ], [ %second, %else ]
  ret i32 %value
}

!1 = !{i32 0, i32 10}
