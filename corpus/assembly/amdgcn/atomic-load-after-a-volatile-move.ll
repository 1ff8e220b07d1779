; expect: never-invalid
; The first load of those bytes belongs to the move.
; The assembly is from `llc-22 -O2 -mcpu=gfx1100`.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @f(ptr %p0) {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 16
  call void @llvm.memmove.p0.p0.i64(ptr %v0, ptr %v0, i64 6, i1 true)
  %v4 = getelementptr i8, ptr %p0, i64 20
  %v5 = load atomic i16, ptr %v4 acquire, align 2
  ret void
}
