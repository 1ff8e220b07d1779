; expect: valid
; The object is new.
declare noalias ptr @malloc(i64)

define ptr @src() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define noalias ptr @tgt() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}
