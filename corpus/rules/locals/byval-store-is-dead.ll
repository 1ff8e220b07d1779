; expect: valid
; The copy dies with the function.

define void @src(ptr byval(i32) align 4 %p) {
  store i32 1, ptr %p, align 4
  ret void
}

define void @tgt(ptr byval(i32) align 4 %p) {
  ret void
}
