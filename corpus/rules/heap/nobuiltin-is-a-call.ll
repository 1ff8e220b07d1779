; expect: invalid
; This malloc is an ordinary function.
declare noalias ptr @malloc(i64)

define void @src() {
  %p = call ptr @malloc(i64 4) nobuiltin
  ret void
}

define void @tgt() {
  ret void
}
