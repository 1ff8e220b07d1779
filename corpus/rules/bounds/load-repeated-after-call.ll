; expect: invalid
; The callee may free the object.
declare void @g()

define void @src(ptr %p) {
  %a = load i32, ptr %p, align 4
  call void @g()
  ret void
}

define void @tgt(ptr %p) {
  %a = load i32, ptr %p, align 4
  call void @g()
  %b = load i32, ptr %p, align 4
  ret void
}
