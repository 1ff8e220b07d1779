; expect: valid
; The load is always made.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr nonnull align 4 dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
