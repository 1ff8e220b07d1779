; expect: invalid
; An i24 fills three bytes.

define void @src(ptr dereferenceable(4) %p) {
  store i24 5, ptr %p, align 1
  ret void
}

define void @tgt(ptr dereferenceable(4) %p) {
  store i32 5, ptr %p, align 1
  ret void
}
