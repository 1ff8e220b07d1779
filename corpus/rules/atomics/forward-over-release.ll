; expect: valid
; Nobody can write @data and hand it back without an acquire.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  %v = load i32, ptr @data, align 4
  ret i32 1
}
