; expect: invalid
; %q may point to the same object.
declare void @use(ptr)

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4
  call void @use(ptr %q) nosync memory(argmem: readwrite)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4
  call void @use(ptr %q) nosync memory(argmem: readwrite)
  %v = load i32, ptr %p, align 4
  ret i32 1
}
