; expect: invalid
; The caller reads %p after catching.
declare void @g()

define void @src(ptr noalias %p) {
  store i32 1, ptr %p, align 4
  call void @g()
  ret void
}

define void @tgt(ptr noalias %p) {
  call void @g()
  store i32 1, ptr %p, align 4
  ret void
}
