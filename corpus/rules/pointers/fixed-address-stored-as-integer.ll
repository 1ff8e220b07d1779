; expect: valid
; The integer loads as the pointer that `inttoptr` makes of it.

define void @src(ptr %p) {
  store ptr inttoptr (i64 24 to ptr), ptr %p
  ret void
}

define void @tgt(ptr %p) {
  store i64 24, ptr %p, align 8
  ret void
}
