; expect: never-invalid
; The source returns what it promises not to capture.

define ptr @src(ptr captures(none) %p) {
  ret ptr %p
}

define ptr @tgt(ptr captures(none) %p) {
  ret ptr null
}
