; expect: invalid
; Undef may be nonzero.

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  store i32 undef, ptr %p, align 4
  ret void
}
