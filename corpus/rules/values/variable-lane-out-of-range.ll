; expect: invalid
; A bad index is only poison in the source.

define i32 @src(ptr %p, i64 noundef %i) {
  %w = load <2 x i32>, ptr %p, align 4
  %v = extractelement <2 x i32> %w, i64 %i
  ret i32 %v
}

define i32 @tgt(ptr %p, i64 noundef %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %q, align 4
  ret i32 %v
}
