; expect: valid
; Both ends are accessed.

define i8 @src(ptr %p) {
  %u = load i8, ptr %p, align 1
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %u = load i8, ptr %p, align 1
  %q = getelementptr inbounds i8, ptr %p, i64 4
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
