; expect: valid
; An inbounds step forwards cannot wrap.

define ptr @src(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  ret ptr %q
}

define ptr @tgt(ptr %p) {
  %q = getelementptr inbounds nuw i8, ptr %p, i64 4
  ret ptr %q
}
