; expect: invalid poison
; Undef may be what is there already, unless that is poison.

define void @src(ptr %v5) {
entry:
  store atomic i16 undef, ptr %v5 unordered, align 2
  ret void
}

define void @tgt(ptr %v5) {
entry:
  ret void
}
