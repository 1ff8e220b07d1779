; expect: invalid alignment
; The offset in the page must be a multiple of 16.
target triple = "aarch64-unknown-linux-gnu"

@g = dso_local global [64 x i8] zeroinitializer
define <4 x i32> @f() {
  %v = load <4 x i32>, ptr @g, align 1
  ret <4 x i32> %v
}
