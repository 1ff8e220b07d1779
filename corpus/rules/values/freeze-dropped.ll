; expect: invalid
; The memory may hold poison.

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4
  %f = freeze i32 %v
  ret i32 %f
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4
  %f = freeze i32 %v
  ret i32 %v
}
