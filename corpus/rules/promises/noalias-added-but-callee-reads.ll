; expect: invalid
; The callee may read the same bytes through a global.
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  store i32 1, ptr %p, align 4
  %v = call i32 @num(ptr null) nounwind willreturn nosync memory(read)
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  store i32 1, ptr %p, align 4
  %v = call i32 @num(ptr null) nounwind willreturn nosync memory(read)
  ret i32 %v
}
