; expect: invalid
; The callee may read memory.
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(read)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(none)
  ret i32 %v
}
