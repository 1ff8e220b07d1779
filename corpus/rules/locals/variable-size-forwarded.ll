; expect: valid
; The store is read back whatever the size.

define i32 @src(i64 %n, i64 %i, i32 %x) {
  %a = alloca i32, i64 %n
  %q = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %x, ptr %q, align 4
  %v = load i32, ptr %q, align 4
  ret i32 %v
}

define i32 @tgt(i64 %n, i64 %i, i32 %x) {
  ret i32 %x
}
