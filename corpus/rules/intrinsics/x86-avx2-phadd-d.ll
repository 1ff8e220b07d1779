; expect: valid
; The result is that of a native run.

define i256 @src() {
  %a = bitcast i256 u0xFFFFFFFF000000008000000000000048FFFFFFFFFFFF8B2100003CE900000000 to <8 x i32>
  %b = bitcast i256 u0x8000000000000000FFFFFFA87FFFFFFF80000000000000148000000000004D59 to <8 x i32>
  %r = call <8 x i32> @llvm.x86.avx2.phadd.d(<8 x i32> %a, <8 x i32> %b)
  %bits = bitcast <8 x i32> %r to i256
  ret i256 %bits
}

define i256 @tgt() {
  ret i256 u0x800000007FFFFFA7FFFFFFFF800000488000001480004D59FFFF8B2000003CE9
}
