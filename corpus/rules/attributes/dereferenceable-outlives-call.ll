; expect: invalid
; The callee may free the object.
declare void @g()

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  call void @g()
  ret void
}

define void @tgt(ptr dereferenceable(4) %p) {
  store i32 0, ptr %p, align 4
  call void @g()
  %v = load i32, ptr %p, align 4
  ret void
}
