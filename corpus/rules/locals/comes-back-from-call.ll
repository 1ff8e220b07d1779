; expect: invalid
; The result may be the escaped slot.
declare void @use(ptr)
declare ptr @get()

define i32 @src() {
  %a = alloca i32, align 4
  call void @use(ptr %a)
  %q = call ptr @get()
  store i32 1, ptr %a, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  call void @use(ptr %a)
  %q = call ptr @get()
  store i32 1, ptr %a, align 4
  store i32 2, ptr %q, align 4
  %v = load i32, ptr %a, align 4
  ret i32 1
}
