; expect: valid
; Each half becomes an alloca.

define i32 @src(i32 %x, i32 %y, i1 %c) {
  %a = alloca i64, align 4
  %b = getelementptr i8, ptr %a, i64 4
  store i32 %x, ptr %a, align 4
  store i32 %y, ptr %b, align 4
  %s = select i1 %c, ptr %a, ptr %b
  %v = load i32, ptr %s, align 4
  ret i32 %v
}

define i32 @tgt(i32 %x, i32 %y, i1 %c) {
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store i32 %x, ptr %a, align 4
  store i32 %y, ptr %b, align 4
  %s = select i1 %c, ptr %a, ptr %b
  %v = load i32, ptr %s, align 4
  ret i32 %v
}
