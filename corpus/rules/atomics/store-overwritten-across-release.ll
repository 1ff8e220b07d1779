; expect: invalid
; A thread that acquires @flag must see the first store.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store atomic i32 1, ptr @data monotonic, align 4
  store atomic i32 1, ptr @flag release, align 4
  store atomic i32 2, ptr @data monotonic, align 4
  ret void
}

define void @tgt() {
  store atomic i32 1, ptr @flag release, align 4
  store atomic i32 2, ptr @data monotonic, align 4
  ret void
}
