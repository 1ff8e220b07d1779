; expect: valid
; The call has no effect.
declare i32 @num(ptr)

define void @src(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind willreturn nosync memory(read)
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
