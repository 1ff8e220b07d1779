; expect: valid
; The callee has no pointer that is based on %p.
declare void @g()

define i32 @src(ptr noalias %p) {
  store i32 1, ptr %p, align 4
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias %p) {
  store i32 1, ptr %p, align 4
  call void @g()
  %v = load i32, ptr %p, align 4
  ret i32 1
}
