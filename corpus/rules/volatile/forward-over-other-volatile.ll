; expect: valid
; A volatile store to @flag leaves @data alone.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  store i32 1, ptr @data, align 4
  store volatile i32 2, ptr @flag, align 4
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  store i32 1, ptr @data, align 4
  store volatile i32 2, ptr @flag, align 4
  %v = load i32, ptr @data, align 4
  ret i32 1
}
