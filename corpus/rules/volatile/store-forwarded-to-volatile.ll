; expect: invalid
; A device may answer something else.

define i32 @src(ptr %p) {
  store volatile i32 1, ptr %p, align 4
  %v = load volatile i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store volatile i32 1, ptr %p, align 4
  %v = load volatile i32, ptr %p, align 4
  ret i32 1
}
