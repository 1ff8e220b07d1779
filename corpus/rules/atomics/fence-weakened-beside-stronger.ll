; expect: valid
; The neighbouring fence does all that the weakened one did.

@x = external global i32, align 4
@y = external global i32, align 4

define i32 @src() {
  fence acq_rel
  fence acq_rel
  %v = atomicrmw xchg ptr @x, i32 3 monotonic, align 4
  ret i32 %v
}

define i32 @tgt() {
  fence acquire
  fence acq_rel
  %v = atomicrmw xchg ptr @x, i32 3 monotonic, align 4
  ret i32 %v
}
