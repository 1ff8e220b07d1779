; expect: valid
; The callee reads nothing, and returns.
declare void @g()

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() nounwind willreturn nosync memory(write)
  store i32 2, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  call void @g() nounwind willreturn nosync memory(write)
  store i32 2, ptr %p, align 4
  ret void
}
