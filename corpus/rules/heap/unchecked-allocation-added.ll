; expect: invalid
; The new allocation may fail.
declare noalias ptr @malloc(i64)
declare void @free(ptr)

define void @src() {
  ret void
}

define void @tgt() {
  %p = call ptr @malloc(i64 4)
  store i8 1, ptr %p, align 1
  call void @free(ptr %p)
  ret void
}
