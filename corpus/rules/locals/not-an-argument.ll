; expect: valid
; An argument cannot point into a slot made later.
declare void @use(ptr)

define i32 @src(ptr %p) {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %p, align 4
  %v = load i32, ptr %a, align 4
  call void @use(ptr %a)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store i32 2, ptr %p, align 4
  %v = load i32, ptr %a, align 4
  call void @use(ptr %a)
  ret i32 1
}
