; expect: valid
; An acquire publishes nothing.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  %f = load atomic i32, ptr @flag acquire, align 4
  store i32 2, ptr @data, align 4
  ret void
}

define void @tgt() {
  %f = load atomic i32, ptr @flag acquire, align 4
  store i32 2, ptr @data, align 4
  ret void
}
