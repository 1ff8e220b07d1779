; expect: invalid
; The second acquire may bring another value, which the store overwrites.
define void @src(ptr %p, ptr %q) {
  %v = load atomic i32, ptr %p acquire, align 4
  %w = load atomic i32, ptr %q acquire, align 4
  store i32 %v, ptr %p
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load atomic i32, ptr %p acquire, align 4
  %w = load atomic i32, ptr %q acquire, align 4
  ret void
}
