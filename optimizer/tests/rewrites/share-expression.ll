target triple = "x86_64-unknown-linux-gnu"

define ptr @fires(ptr %p) {
  %first = getelementptr inbounds i8, ptr %p, i64 8
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store i32 1, ptr %first
  ret ptr %second
}

define i32 @flags-hold(ptr %p, i32 %x) {
  %first = add nsw i32 %x, 1
  %second = add i32 %x, 1
  store i32 %first, ptr %p
  ret i32 %second
}
