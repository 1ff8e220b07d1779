; expect: invalid
; Both slots are alive at once.
declare void @two(ptr, ptr)

define void @src() {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %b, align 4
  call void @two(ptr %a, ptr %b)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %a, align 4
  call void @two(ptr %a, ptr %a)
  ret void
}
