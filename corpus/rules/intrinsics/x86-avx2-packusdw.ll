; expect: valid
; The result is that of a native run.

define i256 @src() {
  %a = bitcast i256 u0xFFFFA0860000004A0000067280000000FFFFC2AFFFFFB68CFFFF982A to <8 x i32>
  %b = bitcast i256 u0x80000000FFFFFFFF80000000FFFFE701800000007FFFFFFFFFFFFFF880000000 to <8 x i32>
  %r = call <16 x i16> @llvm.x86.avx2.packusdw(<8 x i32> %a, <8 x i32> %b)
  %bits = bitcast <16 x i16> %r to i256
  ret i256 %bits
}

define i256 @tgt() {
  ret i256 u0x000000000000000000000000004A06720000FFFF000000000000000000000000
}
