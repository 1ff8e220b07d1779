; expect: invalid
; The callee gets the address as a number.
declare void @word(i64)

define i32 @src() {
  %a = alloca i32, align 4
  %i = ptrtoint ptr %a to i64
  store i32 1, ptr %a, align 4
  call void @word(i64 %i)
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  %i = ptrtoint ptr %a to i64
  store i32 1, ptr %a, align 4
  call void @word(i64 %i)
  %v = load i32, ptr %a, align 4
  ret i32 1
}
