; expect: valid
; The table holds the address of @data.
@c = constant ptr @data
@data = external global i32, align 4

define void @src() {
  %q = load ptr, ptr @c, align 8
  store i32 1, ptr %q, align 4
  ret void
}

define void @tgt() {
  store i32 1, ptr @data, align 4
  ret void
}
