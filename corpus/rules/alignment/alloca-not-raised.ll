; expect: invalid
; The access claims more than the alloca gives.
declare void @use(ptr)

define void @src(i64 %x) {
  %a = alloca i64, align 4
  store i64 %x, ptr %a, align 4
  call void @use(ptr %a)
  ret void
}

define void @tgt(i64 %x) {
  %a = alloca i64, align 4
  store i64 %x, ptr %a, align 8
  call void @use(ptr %a)
  ret void
}
