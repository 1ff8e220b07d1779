; expect: valid
; An unordered store need not show if the volatile one never returns.
define void @src(ptr %p, ptr noalias %q) {
  store atomic i16 0, ptr %p unordered, align 2
  store volatile i32 0, ptr %q
  store i16 1, ptr %p
  ret void
}

define void @tgt(ptr %p, ptr noalias %q) {
  store volatile i32 0, ptr %q
  store i16 1, ptr %p
  ret void
}
