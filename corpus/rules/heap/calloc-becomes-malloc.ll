; expect: invalid
; The caller sees the contents.
declare noalias ptr @malloc(i64)
declare noalias ptr @calloc(i64, i64)

define ptr @src() {
  %p = call ptr @calloc(i64 1, i64 8)
  ret ptr %p
}

define ptr @tgt() {
  %p = call ptr @malloc(i64 8)
  ret ptr %p
}
