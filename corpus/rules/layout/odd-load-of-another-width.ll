; expect: never-invalid
; The load is not of the type that was stored, so its result is undefined.

define i3 @src(ptr %p) {
  store i6 9, ptr %p
  %v = load i3, ptr %p
  ret i3 %v
}

define i3 @tgt(ptr %p) {
  store i6 9, ptr %p
  ret i3 5
}
