; expect: valid
; Nothing can read the store.
declare void @free(ptr)

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @free(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @free(ptr %p)
  ret void
}
