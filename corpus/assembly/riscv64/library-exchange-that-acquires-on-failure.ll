; expect: valid
; The second order of the routine is that on failure.
; The assembly is from `llc-19 -O2`.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %v2) {
entry:
  %v3 = cmpxchg ptr %v2, i32 0, i32 0 release acquire, align 4
  ret void
}
