; expect: invalid
; Four bytes past a multiple of 16 is no multiple of 8.

define i32 @src(ptr align 16 %p) {
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(ptr align 16 %p) {
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %q, align 8
  ret i32 %v
}
