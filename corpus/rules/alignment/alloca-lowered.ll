; expect: invalid
; The callee may count on the alignment of the alloca.
declare void @use(ptr)

define void @src() {
  %a = alloca i64, align 16
  call void @use(ptr %a)
  ret void
}

define void @tgt() {
  %a = alloca i64, align 1
  call void @use(ptr %a)
  ret void
}
