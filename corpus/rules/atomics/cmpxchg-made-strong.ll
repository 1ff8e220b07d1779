; expect: valid
; A weak exchange need not fail.

define { i32, i1 } @src(ptr %p) {
  %r = cmpxchg weak ptr %p, i32 0, i32 1 acquire monotonic, align 4
  ret { i32, i1 } %r
}

define { i32, i1 } @tgt(ptr %p) {
  %r = cmpxchg ptr %p, i32 0, i32 1 acquire monotonic, align 4
  ret { i32, i1 } %r
}
