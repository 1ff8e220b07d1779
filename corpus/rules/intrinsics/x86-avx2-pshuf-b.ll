; expect: valid
; The result is that of a native run.

define i256 @src() {
  %a = bitcast i256 u0x559F4C731F00DEFF7F70257FFFFFFA809F7F7FE37F35F80000FF728080F42A5E to <32 x i8>
  %b = bitcast i256 u0xA580FFFFDE178080FF245950A07FA7FFB67FFFEA47002FFFEA19FF7FF8FFD18A to <32 x i8>
  %r = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> %a, <32 x i8> %b)
  %bits = bitcast <32 x i8> %r to i256
  ret i256 %bits
}

define i256 @tgt() {
  ret i256 u0x00000000007F0000007FDE8000550000009F0000005E9F0000F8009F00000000
}
