; expect: valid
; Every element of an aligned array of i64 is aligned.

define i64 @src(ptr align 8 %p, i64 %i) {
  %q = getelementptr i64, ptr %p, i64 %i
  %v = load i64, ptr %q, align 1
  ret i64 %v
}

define i64 @tgt(ptr align 8 %p, i64 %i) {
  %q = getelementptr i64, ptr %p, i64 %i
  %v = load i64, ptr %q, align 8
  ret i64 %v
}
