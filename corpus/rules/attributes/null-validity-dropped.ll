; expect: invalid
; The function may be given null.

define i8 @src(ptr %p) null_pointer_is_valid {
  %v = load i8, ptr %p, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p) {
  %v = load i8, ptr %p, align 1
  ret i8 %v
}
