; expect: invalid ordering
; An update for the whole system becomes an `atom` without a scope, which is for the device.
; The assembly is from `llc-22 -O2`.
target triple = "nvptx64-nvidia-cuda"

define i32 @f(ptr %p, i32 %x) nounwind "target-cpu"="sm_80" "target-features"="+ptx80" {
  %old = atomicrmw add ptr %p, i32 %x monotonic
  ret i32 %old
}
