; expect: invalid
; A `freeze` makes one choice for all of its uses.
define i32 @src(ptr %p) {
  %f = freeze i32 poison
  store i32 %f, ptr %p
  ret i32 %f
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p
  ret i32 0
}
