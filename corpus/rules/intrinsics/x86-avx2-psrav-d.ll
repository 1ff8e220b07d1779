; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0xFFFFD66FFFFFC3FB80000000 to <4 x i32>
  %b = bitcast i128 u0xFFFFFFFF000000200000001F00000003 to <4 x i32>
  %r = call <4 x i32> @llvm.x86.avx2.psrav.d(<4 x i32> %a, <4 x i32> %b)
  %bits = bitcast <4 x i32> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x00000000FFFFFFFFFFFFFFFFF0000000
}
