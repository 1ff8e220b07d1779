; expect: invalid
; The callee may exit.
declare void @g()

define void @src() {
  call void @g()
  unreachable
}

define void @tgt() {
  unreachable
}
