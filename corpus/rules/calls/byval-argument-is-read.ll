; expect: invalid
; The copy is made from the slot.
declare void @use(ptr)

define void @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @use(ptr byval(i32) align 4 %a)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  call void @use(ptr byval(i32) align 4 %a)
  ret void
}
