; expect: invalid
; The callee is given the other slot.
declare void @use(ptr)

define void @src() {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %b, align 4
  call void @use(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %b, align 4
  call void @use(ptr %b)
  ret void
}
