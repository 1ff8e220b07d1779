; expect: valid
; The callee reaches only @flag.
declare void @use(ptr)
@flag = external global i32, align 4
@data = external global i32, align 4

define i32 @src() {
  store i32 1, ptr @data, align 4
  call void @use(ptr @flag) nosync memory(argmem: readwrite)
  %v = load i32, ptr @data, align 4
  ret i32 %v
}

define i32 @tgt() {
  store i32 1, ptr @data, align 4
  call void @use(ptr @flag) nosync memory(argmem: readwrite)
  %v = load i32, ptr @data, align 4
  ret i32 1
}
