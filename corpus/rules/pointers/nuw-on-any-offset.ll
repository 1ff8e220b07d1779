; expect: invalid
; The index may be negative.

define i8 @src(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i64 %i) {
  %q = getelementptr inbounds nuw i8, ptr %p, i64 %i
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
