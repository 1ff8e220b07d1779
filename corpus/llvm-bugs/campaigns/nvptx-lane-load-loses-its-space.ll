; expect: invalid
; A load of one lane of a constant vector loses its address space.
; The target is from `llc-19 -O2 -mcpu=sm_90 -mattr=+ptx78`.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i16 @f(ptr addrspace(4) %v0, i64 %v3) "target-cpu"="sm_90" "target-features"="+ptx78" {
entry:
  %v1 = load <2 x i16>, ptr addrspace(4) %v0, align 4
  %v4 = extractelement <2 x i16> %v1, i64 %v3
  ret i16 %v4
}
