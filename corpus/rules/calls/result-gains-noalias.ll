; expect: invalid
; The result may be an old pointer.
declare ptr @get()

define ptr @src() {
  %r = call ptr @get()
  ret ptr %r
}

define ptr @tgt() {
  %r = call noalias ptr @get()
  ret ptr %r
}
