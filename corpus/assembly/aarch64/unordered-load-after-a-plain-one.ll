; expect: never-invalid
; Either instruction may be the `unordered` load.
; The assembly is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %v0, ptr %v3) "target-features"="+lse,+strict-align" {
entry:
  %v1 = load atomic i32, ptr %v0 unordered, align 4
  %v2 = load i32, ptr %v0, align 4
  store i32 %v1, ptr %v3, align 8
  ret i32 %v2
}
