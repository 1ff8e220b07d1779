; expect: invalid
; The callee may exit when %p is bad.
declare void @g()

define i32 @src(ptr %p) {
  call void @g() nounwind memory(none)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4
  call void @g() nounwind memory(none)
  ret i32 %v
}
