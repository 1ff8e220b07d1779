; expect: valid
; Strengthening a plain load adds no outcome under RC11 (also to acquire, seq_cst).

@x = external global i32, align 4
@y = external global i32, align 4

define i32 @src() {
  store atomic i32 1, ptr @x monotonic, align 4
  %v = load i32, ptr @x, align 4
  ret i32 %v
}

define i32 @tgt() {
  store atomic i32 1, ptr @x monotonic, align 4
  %v = load atomic i32, ptr @x monotonic, align 4
  ret i32 %v
}
