; expect: valid
; An atomic store allows less.

define void @src(ptr %p) {
  store i32 1, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p unordered, align 4
  ret void
}
