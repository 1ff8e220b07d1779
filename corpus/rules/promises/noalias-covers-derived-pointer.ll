; expect: invalid
; A select of the parameter is based on it.

define i32 @src(ptr noalias %p, ptr %q, i1 %c) {
  %s = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %p, align 4
  store i32 2, ptr %s, align 4
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p, ptr %q, i1 %c) {
  %s = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %p, align 4
  store i32 2, ptr %s, align 4
  %v = load i32, ptr %p, align 4
  ret i32 1
}
