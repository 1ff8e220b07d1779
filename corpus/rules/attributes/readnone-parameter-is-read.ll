; expect: valid
; Unlike `memory(none)`, `readnone` on a parameter makes no exception for constants.

define i16 @src(ptr readnone %p) {
  %v = load i16, ptr %p
  ret i16 %v
}

define i16 @tgt(ptr readnone %p) {
  ret i16 3
}
