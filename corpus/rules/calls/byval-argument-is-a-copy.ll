; expect: valid
; The callee writes its own copy.
declare void @use(ptr)

define i32 @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @use(ptr byval(i32) align 4 %a)
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @use(ptr byval(i32) align 4 %a)
  %v = load i32, ptr %a, align 4
  ret i32 1
}
