; expect: invalid value
; The pointer that is loaded may be the one to the alloca.

define i8 @src(ptr %p, ptr %r) {
  %a = alloca i8
  store i8 0, ptr %a
  store ptr %a, ptr %r
  %q = load ptr, ptr %p
  store i8 1, ptr %a
  %v = load i8, ptr %q
  store ptr null, ptr %r
  ret i8 %v
}

define i8 @tgt(ptr %p, ptr %r) {
  %a = alloca i8
  store i8 0, ptr %a
  store ptr %a, ptr %r
  %q = load ptr, ptr %p
  %v = load i8, ptr %q
  store ptr null, ptr %r
  ret i8 %v
}
