; expect: valid
; An AVX one need not be.
target triple = "x86_64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i32> %a) "target-features"="+avx" {
  %v = load <4 x i32>, ptr %p, align 8
  %r = add <4 x i32> %a, %v
  ret <4 x i32> %r
}
