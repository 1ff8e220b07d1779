; expect: invalid volatile
; The store of the first word is left out.
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q) nounwind "target-features"="+m,+a" {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %q, ptr align 4 %p, i64 12, i1 true)
  store i32 0, ptr %q, align 4
  ret void
}
