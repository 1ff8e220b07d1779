; expect: valid
; The callee may keep the pointer, but may not write through any copy of it.
declare void @g(ptr readonly)

define i32 @src(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g(ptr %p)
  ret i32 1
}
