; expect: invalid
; The callee may read the first store.
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  %r = call i32 @num(ptr null) nounwind willreturn nosync memory(read)
  store i32 2, ptr %p, align 4
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %r = call i32 @num(ptr null) nounwind willreturn nosync memory(read)
  store i32 2, ptr %p, align 4
  ret i32 %r
}
