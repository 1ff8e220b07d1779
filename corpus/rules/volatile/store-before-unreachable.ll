; expect: invalid
; A volatile store may never return.

define void @src(ptr %p) {
  store volatile i32 1, ptr %p, align 4
  unreachable
}

define void @tgt(ptr %p) {
  unreachable
}
