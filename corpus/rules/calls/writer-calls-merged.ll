; expect: invalid
; Each call may write something else.
declare void @use(ptr)

define void @src(ptr %p) {
  call void @use(ptr %p) nounwind willreturn nosync memory(argmem: readwrite)
  call void @use(ptr %p) nounwind willreturn nosync memory(argmem: readwrite)
  ret void
}

define void @tgt(ptr %p) {
  call void @use(ptr %p) nounwind willreturn nosync memory(argmem: readwrite)
  ret void
}
