; expect: invalid
; The callee finds the slot in the one that it is lent.
declare void @use(ptr)

define i32 @src() {
  %a = alloca i32, align 4
  %b = alloca ptr, align 8
  store ptr %a, ptr %b, align 8
  store i32 1, ptr %a, align 4
  call void @use(ptr nocapture %b)
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  %b = alloca ptr, align 8
  store ptr %a, ptr %b, align 8
  store i32 1, ptr %a, align 4
  call void @use(ptr nocapture %b)
  %v = load i32, ptr %a, align 4
  ret i32 1
}
