; expect: valid
; The load makes no promise, so it may read what %q writes.

define void @src(ptr dereferenceable(4) %p, ptr %q) {
  store i32 1, ptr %q, align 4
  ret void
}

define void @tgt(ptr dereferenceable(4) %p, ptr %q) {
  store i32 1, ptr %q, align 4
  %v = load i32, ptr %p, align 1
  ret void
}
