target triple = "x86_64-unknown-linux-gnu"

declare void @may_exit() memory(none)

define void @fires(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  store i32 %y, ptr %next
  ret void
}

define void @no-clobber-between(ptr %p, ptr %q, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  store i8 1, ptr %q
  store i32 %y, ptr %next
  ret void
}

define i32 @no-read-between(ptr %p, ptr %q, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  %seen = load i32, ptr %q
  store i32 %y, ptr %next
  ret i32 %seen
}

define void @no-acquire-between(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  fence acquire
  store i32 %y, ptr %next
  ret void
}

define void @no-exit-between(ptr %p, i32 %x, i32 %y) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  store i32 %x, ptr %p, align 8
  fence release
  call void @may_exit()
  store i32 %y, ptr %next
  ret void
}
