; expect: invalid
; A tail call may not touch the caller's allocas.
declare void @use(ptr)

define void @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @use(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  tail call void @use(ptr %a)
  ret void
}
