; expect: invalid
; The status of the exclusive store goes to wzr, so a store that fails is not tried again.
; The assembly is from `llc-16 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define float @f(ptr %p, float %x) {
  %v = atomicrmw fadd ptr %p, float %x seq_cst, align 4
  ret float %v
}
