; expect: invalid value
; A masked load with a constant mask becomes a plain load, so the lanes that are off do not get their value.
; The assembly is from `llc-22 -O2`.
target triple = "nvptx64-nvidia-cuda"

define i32 @f(ptr addrspace(5) %p) nounwind "target-cpu"="sm_80" "target-features"="+ptx80" {
  %v = call <4 x i8> @llvm.masked.load.v4i8.p5(ptr addrspace(5) align 16 %p, <4 x i1> <i1 true, i1 false, i1 false, i1 false>, <4 x i8> splat (i8 7))
  %r = bitcast <4 x i8> %v to i32
  ret i32 %r
}
