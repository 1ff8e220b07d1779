; expect: valid
; Nothing may leave a `nounwind` function, so the callee does not throw.

declare void @g()

define void @src() nounwind {
  call void @g()
  ret void
}

define void @tgt() nounwind {
  call void @g() nounwind
  ret void
}
