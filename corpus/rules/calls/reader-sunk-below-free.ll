; expect: invalid
; The callee reads the freed object.
declare i32 @num(ptr)
declare void @free(ptr)

define i32 @src(ptr %p) {
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(argmem: read)
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  call void @free(ptr %p)
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(argmem: read)
  ret i32 %v
}
