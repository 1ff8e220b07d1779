; expect: invalid
; The exchange stores the pointer.

define void @src(ptr %p, ptr %q) {
  %o = atomicrmw xchg ptr %q, ptr %p monotonic, align 8
  ret void
}

define void @tgt(ptr nocapture %p, ptr %q) {
  %o = atomicrmw xchg ptr %q, ptr %p monotonic, align 8
  ret void
}
