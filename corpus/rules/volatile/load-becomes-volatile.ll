; expect: invalid
; The target makes an observable access that the source does not.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load volatile i32, ptr %p, align 4
  ret i32 %v
}
