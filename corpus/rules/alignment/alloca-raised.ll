; expect: valid
; The target aligns the alloca as well as the access.
declare void @use(ptr)

define i64 @src(i64 %x) {
  %a = alloca i64, align 1
  store i64 %x, ptr %a, align 1
  call void @use(ptr %a)
  %v = load i64, ptr %a, align 1
  ret i64 %v
}

define i64 @tgt(i64 %x) {
  %a = alloca i64, align 16
  store i64 %x, ptr %a, align 16
  call void @use(ptr %a)
  %v = load i64, ptr %a, align 16
  ret i64 %v
}
