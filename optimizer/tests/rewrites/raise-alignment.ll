target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define i32 @fires(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %next, align 1
  store i64 0, ptr %p, align 8
  ret i32 %got
}

define i32 @alignment-holds(ptr align 16 %p, i64 %i) {
  %at = getelementptr i16, ptr %p, i64 %i
  %got = load i32, ptr %at, align 1
  ret i32 %got
}

define i32 @always-executed(ptr %p, i1 %c) {
entry:
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %next, align 1
  br i1 %c, label %then, label %join
then:
  store i64 0, ptr %p, align 8
  br label %join
join:
  ret i32 %got
}

define i32 @no-exit-between(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %got = load i32, ptr %next, align 1
  call void @may_exit()
  store i64 0, ptr %p, align 8
  ret i32 %got
}
