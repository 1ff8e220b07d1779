target triple = "x86_64-unknown-linux-gnu"

define i32 @fires(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  fence acquire
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-clobber-between(ptr %p, ptr %q) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  fence acquire
  store i8 1, ptr %q
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @no-release-between(ptr %p) {
  %next = getelementptr inbounds i8, ptr %p, i64 4
  %first = load i32, ptr %p, align 8
  fence acquire
  fence release
  %second = load i32, ptr %next
  %sum = add i32 %first, %second
  ret i32 %sum
}
