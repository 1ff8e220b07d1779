; expect: invalid ordering
; An update into the zero register does not acquire.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) "target-features"="+lse" {
  %v = atomicrmw add ptr %p, i32 1 acquire, align 4
  ret void
}
