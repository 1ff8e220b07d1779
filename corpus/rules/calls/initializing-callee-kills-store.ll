; expect: valid
; The callee writes the bytes before it reads them.
declare void @use(ptr)

define void @src() {
  %a = alloca i32, align 4
  store i32 1, ptr %a, align 4
  call void @use(ptr nocapture initializes((0, 4)) %a) nounwind
  ret void
}

define void @tgt() {
  %a = alloca i32, align 4
  call void @use(ptr nocapture initializes((0, 4)) %a) nounwind
  ret void
}
