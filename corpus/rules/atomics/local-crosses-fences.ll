; expect: valid
; Nobody else can reach the slot.
@flag = external global i32, align 4
@lock = external global i32, align 4

define i32 @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  fence seq_cst
  store atomic i32 1, ptr @flag seq_cst, align 4
  %f = load atomic i32, ptr @lock seq_cst, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  fence seq_cst
  store atomic i32 1, ptr @flag seq_cst, align 4
  %f = load atomic i32, ptr @lock seq_cst, align 4
  %v = load i32, ptr %a, align 4
  ret i32 1
}
