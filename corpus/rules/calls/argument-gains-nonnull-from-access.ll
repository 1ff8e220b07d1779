; expect: valid
; The pointer was just accessed.
declare void @use(ptr)

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @use(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @use(ptr nonnull noundef dereferenceable(4) %p)
  ret void
}
