; expect: invalid
; The second call sees the store.
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind willreturn nosync memory(argmem: read)
  store i8 1, ptr %p, align 1
  %b = call i32 @num(ptr %p) nounwind willreturn nosync memory(argmem: read)
  ret i32 %b
}

define i32 @tgt(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind willreturn nosync memory(argmem: read)
  store i8 1, ptr %p, align 1
  ret i32 %a
}
