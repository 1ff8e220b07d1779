; expect: valid
; No bit is set in both.

define i8 @src(ptr %p, i64 %i) {
  %j = or disjoint i64 %i, 1
  %q = getelementptr i8, ptr %p, i64 %j
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i64 %i) {
  %j = add i64 %i, 1
  %q = getelementptr i8, ptr %p, i64 %j
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
