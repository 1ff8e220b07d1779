; expect: invalid
; The thread does not own @data yet.
@flag = external global i32, align 4
@data = external global i32, align 4

define void @src() {
  %f = load atomic i32, ptr @flag acquire, align 4
  store i32 1, ptr @data, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  %f = load atomic i32, ptr @flag acquire, align 4
  ret void
}
