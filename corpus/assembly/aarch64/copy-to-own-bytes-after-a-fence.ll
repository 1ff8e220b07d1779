; expect: valid
; The call reads its source after the barrier.
; The assembly is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target triple = "aarch64-unknown-linux-gnu"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(ptr noalias %p2, ptr %v4) "target-features"="+lse,+strict-align" {
entry:
  fence acquire
  call void @llvm.memcpy.p0.p0.i64(ptr %p2, ptr %v4, i64 16, i1 false)
  ret void
}
