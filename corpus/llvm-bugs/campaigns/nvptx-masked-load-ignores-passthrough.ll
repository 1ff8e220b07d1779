; expect: invalid
; A masked load with a constant mask ignores its default lanes.
; The target is from `llc-22 -O2 -mcpu=sm_90 -mattr=+ptx78`.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare <4 x i8> @llvm.masked.load.v4i8.p3(ptr addrspace(3), i32, <4 x i1>, <4 x i8>)

define <4 x i8> @f(ptr addrspace(3) %p0) "target-cpu"="sm_90" "target-features"="+ptx78" {
entry:
  %v2 = call <4 x i8> @llvm.masked.load.v4i8.p3(ptr addrspace(3) %p0, i32 16, <4 x i1> <i1 true, i1 false, i1 false, i1 true>, <4 x i8> zeroinitializer)
  ret <4 x i8> %v2
}
