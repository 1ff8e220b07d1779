; expect: invalid
; A volatile access to an alloca stays.

define void @src() {
  %a = alloca i32, align 4
  store volatile i32 1, ptr %a, align 4
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  ret void
}
