; expect: invalid
; The fence no longer follows the load that it upgrades.
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  %f = load atomic i32, ptr @flag monotonic, align 4
  fence acquire
  %v = load i32, ptr @data, align 4
  %r = add i32 %f, %v
  ret i32 %r
}

define i32 @tgt() {
  fence acquire
  %f = load atomic i32, ptr @flag monotonic, align 4
  %v = load i32, ptr @data, align 4
  %r = add i32 %f, %v
  ret i32 %r
}
