; expect: invalid
; A store is dropped as dead although a call after it may unwind.
; The target is from `opt-16 -S -passes=dse`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare i32 @f.callee0() local_unnamed_addr argmemonly readonly

define void @src(ptr %v0) {
entry:
  store i32 0, ptr %v0, align 4
  %v2 = call i32 @f.callee0()
  store i32 0, ptr %v0, align 4
  ret void
}

define void @tgt(ptr %v0) {
entry:
  %v2 = call i32 @f.callee0()
  store i32 0, ptr %v0, align 4
  ret void
}
