; expect: never-valid
; An acquire whose value is unused is taken to synchronize.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  %f = load atomic i32, ptr @flag acquire, align 4
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  %v = load i32, ptr @data, align 4
  ret i32 %v
}
