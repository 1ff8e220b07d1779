; expect: invalid ordering
; A load sinks past a `seq_cst` fence, into the block that uses it.
; The assembly is from `llc-22 -O2 -mcpu=sm_80 -mattr=+ptx80`.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare <2 x i16> @llvm.masked.load.v2i16.p0(ptr, <2 x i1>, <2 x i16>)

define i64 @f(<2 x i1> %x5, <2 x i16> %x6, ptr %v19, ptr %v23) {
entry:
  %v20 = load i8, ptr %v19, align 2
  fence seq_cst
  %v24 = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %v23, <2 x i1> %x5, <2 x i16> %x6)
  %v38 = zext i8 %v20 to i64
  %v43 = bitcast <2 x i16> %v24 to i32
  %v44 = zext i32 %v43 to i64
  %v45 = add i64 %v38, %v44
  ret i64 %v45
}
