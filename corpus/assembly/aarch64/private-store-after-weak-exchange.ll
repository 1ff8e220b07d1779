; expect: valid
; A weak exchange may give up.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr noalias %p, ptr %q, i32 %x) {
  %pair = cmpxchg weak ptr %q, i32 43, i32 %x monotonic monotonic, align 4
  store i32 %x, ptr %p, align 4
  ret void
}
