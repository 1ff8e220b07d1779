; expect: invalid
; A release store may pass a later load.
@flag = external global i32, align 4
@lock = external global i32, align 4

define i32 @src() {
  store atomic i32 1, ptr @flag seq_cst, align 4
  %v = load atomic i32, ptr @lock seq_cst, align 4
  ret i32 %v
}

define i32 @tgt() {
  store atomic i32 1, ptr @flag release, align 4
  %v = load atomic i32, ptr @lock seq_cst, align 4
  ret i32 %v
}
