; expect: invalid
; The slot dies at the return.
declare noalias ptr @malloc(i64)

define ptr @src() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define ptr @tgt() {
  %p = alloca i32, align 4
  ret ptr %p
}
