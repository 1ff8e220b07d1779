; expect: never-invalid
; The one load is the volatile one.
; The assembly is from `llc-19 -O2 -global-isel -global-isel-abort=0`.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %v3) {
entry:
  %v4 = load atomic i32, ptr %v3 unordered, align 4
  %v5 = load volatile i32, ptr %v3, align 4
  ret void
}
