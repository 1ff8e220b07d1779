; expect: valid
; Two inbounds steps are one.

define ptr @src(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %r = getelementptr inbounds i8, ptr %q, i64 4
  ret ptr %r
}

define ptr @tgt(ptr %p, i64 %i) {
  %s = add i64 %i, 4
  %r = getelementptr inbounds i8, ptr %p, i64 %s
  ret ptr %r
}
