; expect: valid
; The plain load reads what the atomic one did, or races.
define i8 @src(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  %w = load i32, ptr %p
  %s = lshr i32 %w, 16
  %b = trunc i32 %s to i8
  ret i8 %b
}

define i8 @tgt(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  %s = lshr i32 %v, 16
  %b = trunc i32 %s to i8
  ret i8 %b
}
