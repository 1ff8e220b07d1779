; expect: invalid bounds
; Found by ldst; no report is known.
; Two loads become one above a call that may not return, before which only the first four bytes need exist.
; @tgt is the output of `opt-22 -O2`.
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

declare i32 @callee0() local_unnamed_addr #0

define i64 @src(ptr addrspace(4) %p3) local_unnamed_addr #1 {
entry:
  %v7 = getelementptr i8, ptr addrspace(4) %p3, i64 8
  %v8 = load i32, ptr addrspace(4) %v7, align 8
  %v9 = zext i32 %v8 to i64
  %v10 = call i32 @callee0()
  %v11 = getelementptr i8, ptr addrspace(4) %p3, i64 12
  %v12 = load i32, ptr addrspace(4) %v11, align 4
  %v13 = zext i32 %v12 to i64
  %v14 = shl nuw i64 %v13, 32
  %v15 = or i64 %v9, %v14
  ret i64 %v15
}

define i64 @tgt(ptr addrspace(4) readonly captures(none) %p3) local_unnamed_addr #0 {
entry:
  %v7 = getelementptr i8, ptr addrspace(4) %p3, i64 8
  %v8 = load i64, ptr addrspace(4) %v7, align 8
  %v10 = tail call i32 @callee0()
  ret i64 %v8
}

attributes #0 = { "uniform-work-group-size"="false" }
attributes #1 = { noinline optnone }
