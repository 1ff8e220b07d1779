; expect: invalid
; The callee may return something else.
declare ptr @next(ptr)

define void @src(ptr %p) {
  %r = call ptr @next(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  %r = call ptr @next(ptr returned %p)
  ret void
}
