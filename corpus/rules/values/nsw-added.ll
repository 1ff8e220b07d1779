; expect: invalid
; The sum may overflow.

define void @src(ptr %p) {
  %a = load i32, ptr %p, align 4
  %b = add i32 %a, 1
  store i32 %b, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  %a = load i32, ptr %p, align 4
  %b = add nsw i32 %a, 1
  store i32 %b, ptr %p, align 4
  ret void
}
