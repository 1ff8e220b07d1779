target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define void @fires(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p
  br label %join
join:
  ret void
}

define void @fires-on-one-arm(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  store i32 %x, ptr %p
  br i1 %c, label %then, label %join
then:
  store i32 %y, ptr %p
  br label %join
join:
  ret void
}

define void @same-address(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %y, ptr %next
  br label %join
join:
  ret void
}

define void @not-volatile(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store volatile i32 %y, ptr %p
  br label %join
join:
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p
  store i8 1, ptr %q
  br label %join
join:
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p
  %seen = load i32, ptr %q
  br label %join
join:
  %value = phi i32 [ 0, %then ], [ %seen, %else ]
  ret i32 %value
}

define void @no-sync-between(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p
  fence release
  fence acquire
  br label %join
join:
  ret void
}

define void @no-exit-between(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p
  call void @may_exit()
  br label %join
join:
  ret void
}

define void @alignment-holds(ptr %p, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %p, align 1
  br label %join
join:
  ret void
}
