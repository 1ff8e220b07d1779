; expect: invalid
; Poison is worse than undef.

define i32 @src() {
  %a = alloca i32, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  %v = load i32, ptr %a, align 4
  ret i32 poison
}
