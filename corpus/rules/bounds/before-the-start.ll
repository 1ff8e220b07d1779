; expect: invalid
; The object may start at %p.

define i8 @src(ptr dereferenceable(8) %p) {
  %a = load i8, ptr %p, align 1
  ret i8 %a
}

define i8 @tgt(ptr dereferenceable(8) %p) {
  %q = getelementptr i8, ptr %p, i64 -1
  %w = load i8, ptr %q, align 1
  %a = load i8, ptr %p, align 1
  ret i8 %a
}
