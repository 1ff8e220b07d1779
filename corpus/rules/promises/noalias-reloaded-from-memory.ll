; expect: invalid
; The loaded pointer may be %p.

define i32 @src(ptr noalias %p, ptr %a, ptr %b) {
  store ptr %p, ptr %a, align 8
  %q = load ptr, ptr %b, align 8
  store i32 1, ptr %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p, ptr %a, ptr %b) {
  store ptr %p, ptr %a, align 8
  %q = load ptr, ptr %b, align 8
  store i32 1, ptr %p, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %p, align 4
  ret i32 1
}
