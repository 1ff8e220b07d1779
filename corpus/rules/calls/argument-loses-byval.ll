; expect: invalid
; The callee expects a copy.
declare void @use(ptr)

define void @src(ptr %p) {
  call void @use(ptr byval(i8) %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @use(ptr %p)
  ret void
}
