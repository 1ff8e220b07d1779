; expect: invalid
; Another thread may take the slot and hand it back.
@slot = external global ptr, align 8
@lock = external global i32, align 4

define i32 @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store atomic ptr %a, ptr @slot release, align 8
  %f = load atomic i32, ptr @lock acquire, align 4
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  store atomic ptr %a, ptr @slot release, align 8
  %f = load atomic i32, ptr @lock acquire, align 4
  %v = load i32, ptr %a, align 4
  ret i32 1
}
