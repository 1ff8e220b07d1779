; expect: valid
; The store does not race, so the release has not given its bytes away.
define void @src(ptr %p) {
  %v = load i32, ptr %p
  fence release
  store i32 %v, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  fence release
  ret void
}
