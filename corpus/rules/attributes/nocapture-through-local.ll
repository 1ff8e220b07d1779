; expect: invalid
; The pointer goes through a slot and is then returned.

define ptr @src(ptr %p) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  %q = load ptr, ptr %a, align 8
  ret ptr %q
}

define ptr @tgt(ptr nocapture %p) {
  %a = alloca ptr, align 8
  store ptr %p, ptr %a, align 8
  %q = load ptr, ptr %a, align 8
  ret ptr %q
}
