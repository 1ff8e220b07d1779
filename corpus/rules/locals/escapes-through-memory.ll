; expect: invalid
; The callee finds the slot through the global.
@slot = external global ptr
declare void @g()

define i32 @src() {
  %a = alloca i32, align 4
  store ptr %a, ptr @slot, align 8
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 %v
}

define i32 @tgt() {
  %a = alloca i32, align 4
  store ptr %a, ptr @slot, align 8
  store i32 1, ptr %a, align 4
  call void @g()
  %v = load i32, ptr %a, align 4
  ret i32 1
}
