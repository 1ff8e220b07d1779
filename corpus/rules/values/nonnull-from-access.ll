; expect: valid
; The pointer is accessed.

define ptr @src(ptr %p) {
  %v = load ptr, ptr %p, align 8
  store i8 0, ptr %v, align 1
  ret ptr %v
}

define ptr @tgt(ptr %p) {
  %v = load ptr, ptr %p, align 8, !nonnull !0, !noundef !0
  store i8 0, ptr %v, align 1
  ret ptr %v
}

!0 = !{}
