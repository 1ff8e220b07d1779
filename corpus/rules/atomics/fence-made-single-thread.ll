; expect: invalid
; The fence no longer orders anything for other threads.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  fence release
  store atomic i32 1, ptr @flag monotonic, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  fence syncscope("singlethread") release
  store atomic i32 1, ptr @flag monotonic, align 4
  ret void
}
