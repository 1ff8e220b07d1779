; expect: invalid ub
; An alloca is gone when its function returns.

define ptr @src() {
  %a = alloca i64
  ret ptr %a
}

define dereferenceable(8) ptr @tgt() {
  %a = alloca i64
  ret ptr %a
}
