; expect: invalid
; The old contents may be poison.

define void @src(ptr %p) {
  store i32 undef, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
