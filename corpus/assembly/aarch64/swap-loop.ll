; expect: valid
; Unoptimized code nests an exclusive pair in a compare-and-swap loop.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p, i32 %x) {
  %v = atomicrmw add ptr %p, i32 %x acq_rel, align 4
  ret i32 %v
}
