; expect: invalid
; The caller may read the store after catching.
declare void @g()

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() willreturn nosync memory(none)
  store i32 2, ptr %p, align 4
  ret void
}

define void @tgt(ptr dead_on_unwind %p) {
  call void @g() willreturn nosync memory(none)
  store i32 2, ptr %p, align 4
  ret void
}
