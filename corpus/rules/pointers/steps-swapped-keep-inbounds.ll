; expect: invalid
; The other intermediate pointer may be out of bounds.

define i8 @src(ptr %p, i64 %i, i64 %j) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %r = getelementptr inbounds i8, ptr %q, i64 %j
  %v = load i8, ptr %r, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i64 %i, i64 %j) {
  %q = getelementptr inbounds i8, ptr %p, i64 %j
  %r = getelementptr inbounds i8, ptr %q, i64 %i
  %v = load i8, ptr %r, align 1
  ret i8 %v
}
