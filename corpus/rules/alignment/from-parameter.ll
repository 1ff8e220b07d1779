; expect: valid
; The parameter's alignment and the offset give 8.

define i32 @src(ptr align 16 %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %v = load i32, ptr %q, align 1
  ret i32 %v
}

define i32 @tgt(ptr align 16 %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %v = load i32, ptr %q, align 8
  ret i32 %v
}
