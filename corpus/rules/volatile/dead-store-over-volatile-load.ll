; expect: valid
; The load is of another object.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  %v = load volatile i32, ptr @flag, align 4
  store i32 2, ptr @data, align 4
  ret void
}

define void @tgt() {
  %v = load volatile i32, ptr @flag, align 4
  store i32 2, ptr @data, align 4
  ret void
}
