; expect: valid
; The source can choose what the shift of the frozen operand gives.
define i32 @src(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %s = lshr i32 %x, 10
  %f = freeze i32 %s
  ret i32 %f
}

define i32 @tgt(ptr %p, i32 %x) {
  %f = freeze i32 %x
  store i32 %f, ptr %p
  %s = lshr i32 %f, 10
  ret i32 %s
}
