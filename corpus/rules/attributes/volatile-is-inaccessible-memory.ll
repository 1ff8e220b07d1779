; expect: invalid
; A volatile access also touches inaccessible memory.

define void @src(ptr %p) {
  store volatile i32 1, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p) memory(argmem: readwrite) {
  store volatile i32 1, ptr %p, align 4
  ret void
}
