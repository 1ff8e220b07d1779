; expect: invalid
; The thread has given @data away.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  store i32 1, ptr @data, align 4
  ret void
}
