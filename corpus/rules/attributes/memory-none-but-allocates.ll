; expect: invalid
; malloc touches inaccessible memory.
declare noalias ptr @malloc(i64)

define ptr @src() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define ptr @tgt() memory(none) {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}
