; expect: valid
; The two sides are the same or apart, so a store may come before the next load.
; The assembly is from `llc-22 -O2`.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q) nounwind "target-features"="+m,+a" {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %q, ptr align 4 %p, i64 12, i1 false)
  ret void
}
