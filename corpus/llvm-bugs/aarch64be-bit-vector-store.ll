; expect: invalid memory
; Lane 0 of a stored vector of i1 goes to the lowest bit. On a big-endian target it belongs in the highest. llc 22 is
; right.
; The assembly is from `llc-19 -O2`.
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <8 x i1> %v) {
  store <8 x i1> %v, ptr %p, align 1
  ret void
}
