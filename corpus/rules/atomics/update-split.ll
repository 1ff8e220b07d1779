; expect: invalid
; Another update may come between.

define void @src(ptr %p) {
  %o = atomicrmw add ptr %p, i32 1 monotonic, align 4
  ret void
}

define void @tgt(ptr %p) {
  %o = load atomic i32, ptr %p monotonic, align 4
  %n = add i32 %o, 1
  store atomic i32 %n, ptr %p monotonic, align 4
  ret void
}
