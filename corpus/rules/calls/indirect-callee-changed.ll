; expect: invalid
; The two pointers may differ.

define void @src(ptr %f, ptr %h) {
  call void %f()
  ret void
}

define void @tgt(ptr %f, ptr %h) {
  call void %h()
  ret void
}
