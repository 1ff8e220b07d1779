; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x2E75FFFFFFFFFFFFFFFF to <2 x i64>
  %b = bitcast i128 u0x90000000000000005 to <2 x i64>
  %r = call <2 x i64> @llvm.x86.sse2.psll.q(<2 x i64> %a, <2 x i64> %b)
  %bits = bitcast <2 x i64> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x000000000005CEA0FFFFFFFFFFFFFFE0
}
