; expect: invalid
; https://github.com/llvm/llvm-project/pull/179553
; A release exchange becomes a relaxed atom with no fence.
; A second thread that acquires %lock and reads 0 must then see %v in %guarded. The atom has no .release and no fence
; before it, so that thread may read the old value.
; The assembly is from `llc-22 -mtriple=nvptx64-nvidia-cuda -mcpu=sm_70 -mattr=+ptx63 -O2`.
target triple = "nvptx64-nvidia-cuda"

define void @unlock(ptr addrspace(1) %guarded, ptr addrspace(1) %lock, i32 %v) "target-cpu"="sm_70" "target-features"="+ptx63" {
  store i32 %v, ptr addrspace(1) %guarded, align 4
  %old = atomicrmw xchg ptr addrspace(1) %lock, i32 0 release, align 4
  ret void
}
