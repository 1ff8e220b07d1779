; expect: invalid
; The callee may write the same bytes through a global.
declare void @g()

define i32 @src(ptr %p) {
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
