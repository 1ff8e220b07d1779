; expect: invalid
; Freeing writes.
declare void @free(ptr)

define void @src(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define void @tgt(ptr readonly %p) {
  call void @free(ptr %p)
  ret void
}
