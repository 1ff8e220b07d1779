; expect: invalid
; Returning a pointer captures it.

define ptr @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  ret ptr %q
}

define ptr @tgt(ptr nocapture %p) {
  %q = getelementptr i8, ptr %p, i64 4
  ret ptr %q
}
