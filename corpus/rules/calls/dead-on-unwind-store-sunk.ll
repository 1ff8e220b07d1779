; expect: valid
; The caller does not read %p after catching.
declare void @g()

define void @src(ptr noalias dead_on_unwind %p) {
  store i32 1, ptr %p, align 4
  call void @g() willreturn
  store i32 2, ptr %p, align 4
  ret void
}

define void @tgt(ptr noalias dead_on_unwind %p) {
  call void @g() willreturn
  store i32 2, ptr %p, align 4
  ret void
}
