; expect: invalid alignment
; str needs that of the register.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <4 x i32> %v) "target-features"="+strict-align" {
  store <4 x i32> %v, ptr %p, align 4
  ret void
}
