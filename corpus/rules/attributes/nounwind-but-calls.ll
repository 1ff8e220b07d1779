; expect: invalid
; The callee may unwind.
declare void @g()

define void @src() {
  call void @g()
  ret void
}

define void @tgt() nounwind {
  call void @g()
  ret void
}
