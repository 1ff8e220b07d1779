; expect: valid
; One load and one store.
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
  %v = load volatile i32, ptr %p, align 4
  %w = or i32 %v, 1
  store volatile i32 %w, ptr %p, align 4
  ret void
}
