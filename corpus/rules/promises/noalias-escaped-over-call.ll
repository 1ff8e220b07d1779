; expect: invalid
; The first callee may keep the pointer.
declare void @g()
declare void @use(ptr)

define i32 @src(ptr noalias %p) {
  call void @use(ptr %p)
  store i32 1, ptr %p, align 4
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  call void @use(ptr %p)
  store i32 1, ptr %p, align 4
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 1
}
