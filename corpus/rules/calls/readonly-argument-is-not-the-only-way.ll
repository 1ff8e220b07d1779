; expect: invalid
; The callee may have another pointer to the same bytes.
declare void @use(ptr)

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @use(ptr nocapture readonly %p)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @use(ptr nocapture readonly %p)
  %v = load i32, ptr %p, align 4
  ret i32 1
}
