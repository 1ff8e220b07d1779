; expect: invalid
; The two arguments may be equal.
declare void @two(ptr, ptr)

define void @src(ptr %p, ptr %q) {
  call void @two(ptr %p, ptr %q)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  call void @two(ptr noalias %p, ptr %q)
  ret void
}
