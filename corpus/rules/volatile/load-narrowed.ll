; expect: invalid
; A volatile access keeps its width.

define i8 @src(ptr %p) {
  %w = load volatile i32, ptr %p, align 4
  %v = trunc i32 %w to i8
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %v = load volatile i8, ptr %p, align 1
  ret i8 %v
}
