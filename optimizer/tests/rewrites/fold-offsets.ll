target triple = "x86_64-unknown-linux-gnu"

define ptr @fires(ptr %p) {
  %inner = getelementptr inbounds i8, ptr %p, i64 8
  %outer = getelementptr inbounds i8, ptr %inner, i64 4
  ret ptr %outer
}

define ptr @flags-hold(ptr %p) {
  %inner = getelementptr i8, ptr %p, i64 8
  %outer = getelementptr inbounds i8, ptr %inner, i64 4
  ret ptr %outer
}
