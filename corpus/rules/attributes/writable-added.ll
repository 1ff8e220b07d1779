; expect: invalid
; The memory may be read-only.

define i32 @src(ptr dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr writable dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}
