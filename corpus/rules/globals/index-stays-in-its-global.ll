; expect: valid
; No offset from one global reaches another.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src(i64 %i) {
  store i32 1, ptr @data, align 4
  %q = getelementptr i8, ptr @flag, i64 %i
  store i8 2, ptr %q, align 1
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt(i64 %i) {
  store i32 1, ptr @data, align 4
  %q = getelementptr i8, ptr @flag, i64 %i
  store i8 2, ptr %q, align 1
  %v = load i32, ptr @data, align 4
  ret i32 1
}
