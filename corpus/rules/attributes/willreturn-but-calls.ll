; expect: invalid
; The callee may never return.
declare void @g()

define void @src() {
  call void @g()
  ret void
}

define void @tgt() willreturn {
  call void @g()
  ret void
}
