; expect: valid
; A release fence and a relaxed store order at least as much.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  fence release
  store atomic i32 1, ptr @flag monotonic, align 4
  ret void
}
