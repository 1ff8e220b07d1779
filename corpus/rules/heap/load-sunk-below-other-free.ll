; expect: invalid
; %q may be the same object.
declare void @free(ptr)

define i32 @src(ptr %p, ptr %q) {
  %v = load i32, ptr %p, align 4
  call void @free(ptr %q)
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  call void @free(ptr %q)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
