; expect: invalid
; The callee has the C convention.
declare void @g()

define void @src() {
  call void @g()
  ret void
}

define void @tgt() {
  call fastcc void @g()
  ret void
}
