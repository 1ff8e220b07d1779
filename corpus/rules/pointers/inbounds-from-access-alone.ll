; expect: invalid
; The base may be outside the object that the result is in.

define i8 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
