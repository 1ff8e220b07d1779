; expect: never-invalid
; Both loads before the barrier are those before the fence.
; The assembly is from `llc-22 -O2`.
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(ptr %p0, ptr %0) {
entry:
  %v2 = load i16, ptr %p0, align 2
  %1 = load <2 x i32>, ptr %p0, align 2
  store <2 x i32> %1, ptr %0, align 8
  fence release
  %v13 = load i16, ptr %p0, align 2
  ret i16 %v2
}
