; expect: valid
; The initializer is final.
@c = constant [2 x i16] [i16 1, i16 2], align 4
declare void @g()

define i32 @src() {
  call void @g()
  %v = load i32, ptr @c, align 4
  ret i32 %v
}

define i32 @tgt() {
  call void @g()
  %v = load i32, ptr @c, align 4
  ret i32 131073
}
