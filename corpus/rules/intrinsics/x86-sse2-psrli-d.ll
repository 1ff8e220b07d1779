; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x3DFFFFFFFF00001FF9 to <4 x i32>
  %r = call <4 x i32> @llvm.x86.sse2.psrli.d(<4 x i32> %a, i32 7)
  %bits = bitcast <4 x i32> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x000000000000000001FFFFFF0000003F
}
