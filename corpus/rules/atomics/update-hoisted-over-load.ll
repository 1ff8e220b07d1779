; expect: never-valid
; Coherence orders the two if the pointers are equal.

define i32 @src(ptr %p, ptr %q) {
  %v = load atomic i32, ptr %p monotonic, align 4
  %o = atomicrmw add ptr %q, i32 1 monotonic, align 4
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  %o = atomicrmw add ptr %q, i32 1 monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}
