; expect: invalid
; The callee may unwind.
declare void @g()

define void @src() {
  call void @g()
  ret void
}

define void @tgt() {
  call void @g() nounwind
  ret void
}
