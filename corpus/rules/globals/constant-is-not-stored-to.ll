; expect: valid
; A store through %p cannot reach a constant.
@c = external constant i32

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  %v = load i32, ptr @c, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = load i32, ptr @c, align 4
  store i32 1, ptr %p, align 4
  ret i32 %v
}
