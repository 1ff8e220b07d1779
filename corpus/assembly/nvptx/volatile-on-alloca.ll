; expect: valid
; The assembly is right.
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @f.callee0(ptr)

define void @f() {
entry:
  %v2 = alloca [32 x i8], align 4
  %v4 = call i32 @f.callee0(ptr %v2)
  %v12 = load volatile i8, ptr %v2, align 1
  ret void
}
