; expect: invalid
; The call may never return, so the second load proves nothing.
declare void @g()

define i32 @src(ptr %p) {
  %a = load i32, ptr %p, align 1
  call void @g()
  %b = load i64, ptr %p, align 8
  ret i32 %a
}

define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p, align 8
  call void @g()
  %b = load i64, ptr %p, align 8
  ret i32 %a
}
