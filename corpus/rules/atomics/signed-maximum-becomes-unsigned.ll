; expect: invalid
; They differ on negative numbers.

define void @src(ptr %p) {
  %o = atomicrmw max ptr %p, i32 1 monotonic, align 4
  ret void
}

define void @tgt(ptr %p) {
  %o = atomicrmw umax ptr %p, i32 1 monotonic, align 4
  ret void
}
