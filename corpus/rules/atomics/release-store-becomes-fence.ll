; expect: never-valid
; A thread that acquires @flag and then loads it plainly races with the store only in the target.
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
