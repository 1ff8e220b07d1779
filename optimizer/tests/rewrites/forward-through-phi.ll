target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define i32 @fires(ptr %p, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  br label %join
join:
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @fires-on-pointer-phi(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  store i32 %y, ptr %q
  br label %join
join:
  %at = phi ptr [ %p, %then ], [ %q, %else ]
  %got = load i32, ptr %at
  ret i32 %got
}

define i32 @not-volatile(ptr %p, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  br label %join
join:
  %got = load volatile i32, ptr %p
  ret i32 %got
}

define i32 @no-clobber-between(ptr %p, ptr %q, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  br label %join
join:
  store i8 1, ptr %q
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-sync-between(ptr %p, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  br label %join
join:
  fence release
  fence acquire
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @no-exit-between(ptr %p, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  br label %join
join:
  call void @may_exit()
  %got = load i32, ptr %p
  ret i32 %got
}

define i32 @always-executed(ptr %p, i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 %x, ptr %p
  br label %join
else:
  %stop = icmp eq i32 %x, 0
  br i1 %stop, label %exit, label %join
exit:
  ret i32 0
join:
  %got = load i32, ptr %p
  ret i32 %got
}
