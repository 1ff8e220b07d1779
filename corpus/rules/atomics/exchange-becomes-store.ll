; expect: invalid
; A store ends the release sequence that an exchange continues.

define void @src(ptr %p) {
  %o = atomicrmw xchg ptr %p, i32 1 seq_cst, align 4
  ret void
}

define void @tgt(ptr %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}
