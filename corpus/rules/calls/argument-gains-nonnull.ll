; expect: invalid
; The argument may be null.
declare void @use(ptr)

define void @src(ptr %p) {
  call void @use(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @use(ptr nonnull %p)
  ret void
}
