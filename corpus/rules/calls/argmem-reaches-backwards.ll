; expect: invalid
; The callee may use any offset from its argument.
declare void @use(ptr)

define i32 @src(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  store i32 1, ptr %p, align 4
  call void @use(ptr %q) nosync memory(argmem: write)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 4
  store i32 1, ptr %p, align 4
  call void @use(ptr %q) nosync memory(argmem: write)
  %v = load i32, ptr %p, align 4
  ret i32 1
}
