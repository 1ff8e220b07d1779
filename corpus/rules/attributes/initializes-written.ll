; expect: valid
; The bytes are written first.

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  ret void
}

define void @tgt(ptr initializes((0, 4)) %p) {
  store i32 0, ptr %p, align 4
  ret void
}
