; expect: valid
; No store changes the location.

define i32 @src(ptr %p, ptr %q) {
  store i32 1, ptr %q, align 4
  %v = load i32, ptr %p, align 4, !invariant.load !0
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  %v = load i32, ptr %p, align 4, !invariant.load !0
  store i32 1, ptr %q, align 4
  ret i32 %v
}

!0 = !{}
