; expect: invalid
; The release publishes the first store.
@flag = external global i32, align 4
@lock = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  store atomic i32 1, ptr @flag release, align 4
  %f = load atomic i32, ptr @lock acquire, align 4
  store i32 2, ptr @data, align 4
  ret void
}

define void @tgt() {
  store atomic i32 1, ptr @flag release, align 4
  %f = load atomic i32, ptr @lock acquire, align 4
  store i32 2, ptr @data, align 4
  ret void
}
