; expect: invalid
; The pointer may be null.

define ptr @src(ptr %p) {
  %v = load ptr, ptr %p, align 8
  ret ptr %v
}

define ptr @tgt(ptr %p) {
  %v = load ptr, ptr %p, align 8, !nonnull !0
  ret ptr %v
}

!0 = !{}
