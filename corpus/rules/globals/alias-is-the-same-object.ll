; expect: invalid
; Both names are one variable.
@a = global i32 0
@b = alias i32, ptr @a

define i32 @src() {
  store i32 1, ptr @a, align 4
  store i32 2, ptr @b, align 4
  %v = load i32, ptr @a, align 4
  ret i32 %v
}

define i32 @tgt() {
  store i32 1, ptr @a, align 4
  store i32 2, ptr @b, align 4
  %v = load i32, ptr @a, align 4
  ret i32 1
}
