; expect: valid
; The result is that of a native run.

define i128 @src() {
  %a = bitcast i128 u0x7F2BD830360C0000160FF8FFAD7F4180 to <16 x i8>
  %b = bitcast i128 u0xBAF6007F3392DCFF80007FD100C8A8F9 to <16 x i8>
  %r = call <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8> %a, <16 x i8> %b)
  %bits = bitcast <16 x i8> %r to i128
  ret i128 %bits
}

define i128 @tgt() {
  ret i128 u0x9D916C58354F6E804B08BCE857A475BD
}
