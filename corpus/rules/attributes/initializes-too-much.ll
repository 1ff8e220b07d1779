; expect: invalid
; Bytes 4 to 7 are not written.

define void @src(ptr %p) {
  store i32 0, ptr %p, align 4
  ret void
}

define void @tgt(ptr initializes((0, 8)) %p) {
  store i32 0, ptr %p, align 4
  ret void
}
