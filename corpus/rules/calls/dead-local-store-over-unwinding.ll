; expect: valid
; The slot dies if the callee unwinds.
declare void @g()
declare void @use(ptr)

define void @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @g()
  store i32 2, ptr %a, align 4
  call void @use(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  call void @g()
  store i32 2, ptr %a, align 4
  call void @use(ptr %a)
  ret void
}
