; expect: valid
; The second load is dead, and its lanes are not whole bytes.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %v6) {
entry:
  %v7 = load atomic i64, ptr %v6 acquire, align 8
  %0 = load <4 x i12>, ptr %v6, align 8
  ret void
}
