; expect: invalid ordering
; A later load may pass the store.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  store atomic i32 1, ptr %p seq_cst, align 4
  ret void
}
