; expect: valid
; An object has no holes.

define i8 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 7
  %a = load i8, ptr %p, align 1
  %b = load i8, ptr %q, align 1
  ret i8 %a
}

define i8 @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 7
  %a = load i8, ptr %p, align 1
  %b = load i8, ptr %q, align 1
  %w = load i64, ptr %p, align 1
  ret i8 %a
}
