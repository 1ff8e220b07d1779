; expect: invalid
; A volatile store may never return.
@flag = external global i32, align 4

define i32 @src(ptr %p) {
  %a = load i32, ptr %p, align 1
  store volatile i32 1, ptr @flag, align 4
  %b = load i64, ptr %p, align 8
  ret i32 %a
}

define i32 @tgt(ptr %p) {
  %a = load i32, ptr %p, align 8
  store volatile i32 1, ptr @flag, align 4
  %b = load i64, ptr %p, align 8
  ret i32 %a
}
