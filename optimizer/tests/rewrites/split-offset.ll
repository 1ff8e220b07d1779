target triple = "x86_64-unknown-linux-gnu"

define ptr @fires(ptr %p, i32 %n) {
  %next = add nsw i32 %n, 1
  %index = sext i32 %next to i64
  %at = getelementptr i32, ptr %p, i64 %index
  ret ptr %at
}

define ptr @fires-on-inner-offset(ptr %p, i64 %i) {
  %inner = getelementptr inbounds i8, ptr %p, i64 8
  %at = getelementptr i32, ptr %inner, i64 %i
  ret ptr %at
}

define ptr @index-cannot-wrap(ptr %p, i32 %n) {
  %next = add i32 %n, 1
  %index = sext i32 %next to i64
  %at = getelementptr i32, ptr %p, i64 %index
  ret ptr %at
}

define ptr @flags-hold(ptr %p, i32 %n) {
  %next = add nsw i32 %n, 1
  %index = sext i32 %next to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %index
  ret ptr %at
}
