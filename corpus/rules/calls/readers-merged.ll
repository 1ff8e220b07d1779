; expect: valid
; Nothing changes between the two calls.
declare i32 @num(ptr)

define i32 @src(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind willreturn nosync memory(read)
  %b = call i32 @num(ptr %p) nounwind willreturn nosync memory(read)
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind willreturn nosync memory(read)
  %r = add i32 %a, %a
  ret i32 %r
}
