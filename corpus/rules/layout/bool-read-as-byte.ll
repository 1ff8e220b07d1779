; expect: invalid
; The upper bits of a stored i1 are not specified.

define i8 @src(ptr %p, i1 %b) {
  %z = zext i1 %b to i8
  store i8 %z, ptr %p, align 1
  %v = load i8, ptr %p, align 1
  ret i8 %v
}

define i8 @tgt(ptr %p, i1 %b) {
  store i1 %b, ptr %p, align 1
  %v = load i8, ptr %p, align 1
  ret i8 %v
}
