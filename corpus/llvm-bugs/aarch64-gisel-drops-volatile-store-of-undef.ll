; expect: invalid volatile
; GlobalISel erases a store of undef even if it is volatile.
; The assembly is from `llc-22 -O2 -global-isel`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
  store volatile i32 undef, ptr %p, align 4
  ret void
}
