; expect: invalid
; https://github.com/llvm/llvm-project/issues/67060
; A store of one lane narrower than a byte is made a scalar store.
; The target is from `opt-16 -S -passes=vector-combine`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

define void @src(ptr %0) {
  %2 = load <8 x i4>, ptr %0, align 1
  %3 = insertelement <8 x i4> %2, i4 0, i64 1
  store <8 x i4> %3, ptr %0, align 1
  ret void
}

define void @tgt(ptr %0) {
  %2 = getelementptr inbounds <8 x i4>, ptr %0, i64 0, i64 1
  store i4 0, ptr %2, align 1
  ret void
}
