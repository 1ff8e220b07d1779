; expect: invalid
; Only one of the two pointers is aligned to 8.

define i32 @src(i1 %c, ptr align 8 %p, ptr align 4 %q) {
  %s = select i1 %c, ptr %p, ptr %q
  %v = load i32, ptr %s, align 4
  ret i32 %v
}

define i32 @tgt(i1 %c, ptr align 8 %p, ptr align 4 %q) {
  %s = select i1 %c, ptr %p, ptr %q
  %v = load i32, ptr %s, align 8
  ret i32 %v
}
