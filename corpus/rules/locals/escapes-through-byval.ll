; expect: invalid
; The copy that the callee gets holds the slot's address.
declare void @use(ptr)

define i32 @src() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  store i32 1, ptr %x, align 4
  call void @use(ptr byval(ptr) align 8 %a)
  %v = load i32, ptr %x, align 4
  ret i32 %v
}

define i32 @tgt() {
  %x = alloca i32, align 4
  %a = alloca ptr, align 8
  store ptr %x, ptr %a, align 8
  store i32 1, ptr %x, align 4
  call void @use(ptr byval(ptr) align 8 %a)
  %v = load i32, ptr %x, align 4
  ret i32 1
}
