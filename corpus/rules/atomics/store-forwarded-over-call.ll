; expect: invalid
; The callee may change the location.
declare void @g()
@data = external global i32, align 4

define i32 @src() {
  store atomic i32 1, ptr @data monotonic, align 4
  call void @g()
  %v = load atomic i32, ptr @data monotonic, align 4
  ret i32 %v
}

define i32 @tgt() {
  store atomic i32 1, ptr @data monotonic, align 4
  call void @g()
  ret i32 1
}
