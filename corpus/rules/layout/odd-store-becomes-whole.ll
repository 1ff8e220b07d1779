; expect: never-valid
; The caller may load an `i5`, which is defined only after a store of one.

define void @src(ptr %p) {
  store i5 9, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  store i8 9, ptr %p
  ret void
}
