; expect: valid
; The assembly is right.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.masked.store.v2i64.p0(<2 x i64>, ptr, i32, <2 x i1>)

define amdgpu_kernel void @f(ptr noalias %p0, <2 x i1> %x1, <2 x i64> noundef %x2, ptr %out3) {
entry:
  call void @llvm.masked.store.v2i64.p0(<2 x i64> <i64 17, i64 -2>, ptr %p0, i32 16, <2 x i1> %x1)
  %v1 = load i8, ptr %p0, align 1, !alias.scope !2, !noalias !6
  call void @llvm.masked.store.v2i64.p0(<2 x i64> %x2, ptr %p0, i32 16, <2 x i1> %x1)
  %v3 = zext i8 %v1 to i64
  %v4 = getelementptr inbounds i8, ptr %out3, i64 192
  store i64 %v3, ptr %v4, align 8
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!4 = distinct !{!4, !0}
!5 = distinct !{!5, !0}
!6 = !{!4, !5}
