; expect: invalid ub
; Poison may become anything but a copy of a pointer that is promised not to be captured.

define void @src(ptr captures(none) %p, ptr %out) {
  store ptr poison, ptr %out
  ret void
}

define void @tgt(ptr captures(none) %p, ptr %out) {
  store ptr %p, ptr %out
  ret void
}
