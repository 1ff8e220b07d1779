; expect: valid
; And with zero always stores zero.

define i32 @src(ptr %p) {
  %o = atomicrmw and ptr %p, i32 0 acq_rel, align 4
  ret i32 %o
}

define i32 @tgt(ptr %p) {
  %o = atomicrmw xchg ptr %p, i32 0 acq_rel, align 4
  ret i32 %o
}
