; expect: invalid value
; The count does not wrap around: every bit is shifted out.

define <4 x i32> @src(<4 x i32> noundef %v) {
  %r = call <4 x i32> @llvm.x86.sse2.pslli.d(<4 x i32> %v, i32 33)
  ret <4 x i32> %r
}

define <4 x i32> @tgt(<4 x i32> noundef %v) {
  %r = shl <4 x i32> %v, splat (i32 1)
  ret <4 x i32> %r
}
