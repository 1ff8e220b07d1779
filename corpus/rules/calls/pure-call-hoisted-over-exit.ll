; expect: invalid
; The first callee may exit when the second would be undefined.
declare void @g()
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  call void @g()
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(none)
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  %v = call i32 @num(ptr %p) nounwind willreturn nosync memory(none)
  call void @g()
  ret i32 %v
}
