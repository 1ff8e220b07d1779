; expect: invalid
; The object is gone.
declare void @free(ptr)

define i32 @src(ptr %p) {
  %v = load i32, ptr %p, align 4
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  call void @free(ptr %p)
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
