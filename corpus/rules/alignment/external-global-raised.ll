; expect: invalid
; The definition is elsewhere, and promises only 4.
@data = external global i32, align 4

define i32 @src() {
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  %v = load i32, ptr @data, align 16
  ret i32 %v
}
