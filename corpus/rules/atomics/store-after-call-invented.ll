; expect: invalid
; The callee may have handed @data to another thread.
declare void @g()
@data = external global i32, align 4

define void @src() {
  store i32 1, ptr @data, align 4
  call void @g()
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  call void @g()
  %v = load <4 x i8>, ptr @data, align 1
  store <4 x i8> %v, ptr @data, align 1
  ret void
}
