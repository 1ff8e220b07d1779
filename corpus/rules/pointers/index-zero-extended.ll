; expect: invalid
; A narrow index is signed.

define i8 @src(ptr %p, i32 %i) {
  %q = getelementptr i8, ptr %p, i32 %i
  %v = load i8, ptr %q, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i32 %i) {
  %j = zext i32 %i to i64
  %q = getelementptr i8, ptr %p, i64 %j
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
