; expect: invalid
; The callee may use the object.
declare void @g()
declare void @free(ptr)

define void @src(ptr %p) {
  call void @g()
  call void @free(ptr %p)
  ret void
}

define void @tgt(ptr %p) {
  call void @free(ptr %p)
  call void @g()
  ret void
}
