; expect: valid
; A value of no bytes touches nothing.
@data = external global i32, align 4

define void @src(ptr %p) {
  ret void
}

define void @tgt(ptr %p) {
  store {} zeroinitializer, ptr @data, align 1
  ret void
}
