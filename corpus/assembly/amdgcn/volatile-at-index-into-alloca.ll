; expect: valid
; The assembly is right.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.lifetime.start.p5(i64, ptr addrspace(5))
declare void @llvm.lifetime.end.p5(i64, ptr addrspace(5))

define i64 @f(ptr noalias %p0, i16 %x1, i64 noundef %i2, <4 x i32> %x3) {
entry:
  %v4 = alloca [4 x i64], align 16, addrspace(5)
  %v0 = getelementptr i8, ptr %p0, i64 18
  store i16 %x1, ptr %v0, align 2
  fence seq_cst
  call void @llvm.lifetime.start.p5(i64 32, ptr addrspace(5) %v4)
  %v6 = getelementptr [4 x i64], ptr addrspace(5) %v4, i32 0, i64 %i2
  store volatile <4 x i32> %x3, ptr addrspace(5) %v6, align 8
  %v8 = getelementptr inbounds i8, ptr addrspace(5) %v4, i32 8
  %v9 = load volatile i64, ptr addrspace(5) %v8, align 8, !alias.scope !6, !noalias !8
  call void @llvm.lifetime.end.p5(i64 32, ptr addrspace(5) %v4)
  ret i64 %v9
}

!0 = distinct !{!0}
!3 = distinct !{!3, !0}
!6 = !{!3}
!7 = distinct !{!7, !0}
!8 = !{!7}
