; expect: invalid
; The call may never return.
declare i32 @num(ptr)

define void @src(ptr %p) {
  %a = call i32 @num(ptr %p) nounwind memory(read)
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
