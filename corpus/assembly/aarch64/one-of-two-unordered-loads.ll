; expect: never-invalid
; The first `unordered` load is dead.
; The assembly is from `llc-22 -O2 -mattr=+lse,+strict-align`.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %v12) "target-features"="+lse,+strict-align" {
entry:
  %v13 = load atomic i32, ptr %v12 unordered, align 4
  %0 = load atomic i32, ptr %v12 unordered, align 4
  %v14 = load atomic i32, ptr %v12 acquire, align 4
  ret i32 %0
}
