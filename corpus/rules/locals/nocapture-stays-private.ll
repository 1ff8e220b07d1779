; expect: valid
; The first callee does not keep the pointer.
declare void @g()
declare void @use(ptr)

define i32 @src() {
  %a = alloca i32, align 4
  call void @use(ptr nocapture %a)
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  call void @use(ptr nocapture %a)
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 1
}
