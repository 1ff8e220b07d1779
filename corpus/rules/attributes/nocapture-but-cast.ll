; expect: invalid
; The address is returned as a number.

define i64 @src(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

define i64 @tgt(ptr nocapture %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
