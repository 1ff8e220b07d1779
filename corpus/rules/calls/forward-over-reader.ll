; expect: valid
; The callee writes nothing.
declare void @g()

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() memory(read)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() memory(read)
  %v = load i32, ptr %p, align 4
  ret i32 1
}
