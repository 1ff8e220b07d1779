; expect: invalid ordering
; GlobalISel erases a store of undef even if it releases.
; The assembly is from `llc-22 -O2 -global-isel`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
  store atomic i32 undef, ptr %p release, align 4
  ret void
}
