; expect: valid
; Anything refines poison.

define void @src(ptr %p) {
  store i32 poison, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) {
  ret void
}
