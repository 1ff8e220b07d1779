; expect: valid
; The callee cannot write a constant, and any function may read one.

@table = constant [2 x i16] [i16 4, i16 5]
declare void @use(ptr) nosync nofree memory(argmem: readwrite)

define void @src() {
  call void @use(ptr @table)
  ret void
}

define void @tgt() memory(none) {
  call void @use(ptr @table)
  ret void
}
