; expect: never-valid
; Acquire and release do not order a store before a load.
@flag = external global i32, align 4
@lock = external global i32, align 4

define i32 @src() {
  store atomic i32 1, ptr @flag monotonic, align 4
  fence seq_cst
  %v = load atomic i32, ptr @lock monotonic, align 4
  ret i32 %v
}

define i32 @tgt() {
  store atomic i32 1, ptr @flag monotonic, align 4
  fence acq_rel
  %v = load atomic i32, ptr @lock monotonic, align 4
  ret i32 %v
}
