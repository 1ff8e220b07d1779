; expect: invalid
; The second free is undefined.
declare void @free(ptr)

define void @src(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @free(ptr %p)
  call void @free(ptr %p)
  ret void
}
