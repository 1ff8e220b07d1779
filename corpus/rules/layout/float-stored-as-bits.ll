; expect: valid
; 1.0 is 0x3f800000.

define void @src(ptr %p) {
  store float 1.0, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  store i32 1065353216, ptr %p, align 4
  ret void
}
