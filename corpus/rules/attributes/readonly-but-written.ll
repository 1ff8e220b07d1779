; expect: invalid
; The parameter is stored through.

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  ret void
}

define void @tgt(ptr readonly %p) {
  store i32 0, ptr %p, align 4
  ret void
}
