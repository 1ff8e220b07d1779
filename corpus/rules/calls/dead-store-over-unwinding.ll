; expect: invalid
; Unwinding exposes the first store.
declare void @g()

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  call void @g() willreturn nosync memory(none)
  store i32 2, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  call void @g() willreturn nosync memory(none)
  store i32 2, ptr %p, align 4
  ret void
}
