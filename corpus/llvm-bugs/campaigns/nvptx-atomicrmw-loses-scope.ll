; expect: invalid
; An update for the whole system gets the scope of the device.
; The target is from `llc-22 -O2 -mcpu=sm_90 -mattr=+ptx78`.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr %v3) "target-cpu"="sm_90" "target-features"="+ptx78" {
entry:
  %v4 = atomicrmw min ptr %v3, i32 0 monotonic, align 4
  ret void
}
