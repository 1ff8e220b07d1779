; expect: invalid
; The callee may use all 8 bytes.
declare void @use(ptr)

define void @src() {
  %a = alloca i64, align 8
  call void @use(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i32, align 8
  call void @use(ptr %a)
  ret void
}
