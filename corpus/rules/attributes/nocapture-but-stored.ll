; expect: invalid
; The pointer outlives the call.

define void @src(ptr %p, ptr %q) {
  store ptr %p, ptr %q, align 8
  ret void
}

define void @tgt(ptr nocapture %p, ptr %q) {
  store ptr %p, ptr %q, align 8
  ret void
}
