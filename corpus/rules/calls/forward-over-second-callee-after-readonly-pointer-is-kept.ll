; expect: invalid
; The second callee may write through the copy that the first has kept.
declare void @g(ptr readonly)
declare void @h()

define i32 @src(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g(ptr %p)
  call void @h()
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g(ptr %p)
  call void @h()
  ret i32 1
}
