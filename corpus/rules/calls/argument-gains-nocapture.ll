; expect: invalid
; The callee may keep the pointer.
declare void @use(ptr)

define void @src(ptr %p) {
  call void @use(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @use(ptr nocapture %p)
  ret void
}
