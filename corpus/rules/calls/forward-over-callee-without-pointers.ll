; expect: valid
; A callee that touches only its arguments, and is given no pointer, writes nothing.
declare void @g() memory(argmem: readwrite)

define i32 @src(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p
  call void @g()
  ret i32 1
}
