; expect: invalid
; The unused load may be poison where the used one is not.

define i32 @src(ptr %p) {
  %a = load i32, ptr %p, align 4, !range !30
  %b = load i32, ptr %p, align 4
  ret i32 %b
}

define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p, align 4, !range !30
  ret i32 %a
}

!30 = !{i32 0, i32 10}
