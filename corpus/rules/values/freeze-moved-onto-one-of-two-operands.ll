; expect: invalid poison
; The other operand may still be poison.
define i32 @src(i32 %x, i32 %y) {
  %s = add i32 %x, %y
  %f = freeze i32 %s
  ret i32 %f
}

define i32 @tgt(i32 %x, i32 %y) {
  %f = freeze i32 %x
  %s = add i32 %f, %y
  ret i32 %s
}
