; expect: invalid
; Elements of 12 bytes keep only an alignment of 4.

define i32 @src(ptr align 16 %p, i64 %i) {
  %q = getelementptr [3 x i32], ptr %p, i64 %i
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(ptr align 16 %p, i64 %i) {
  %q = getelementptr [3 x i32], ptr %p, i64 %i
  %v = load i32, ptr %q, align 8
  ret i32 %v
}
