; expect: invalid
; The callee may overwrite the store.
declare void @g()

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() nounwind willreturn nosync memory(write)
  ret void
}

define void @tgt(ptr %p) {
  call void @g() nounwind willreturn nosync memory(write)
  store i32 1, ptr %p, align 4
  ret void
}
