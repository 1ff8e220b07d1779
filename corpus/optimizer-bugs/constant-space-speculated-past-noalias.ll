; A generic pointer may write what is read through the constant space.

target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr addrspace(4) dereferenceable(12) %p1, ptr noalias %p2) {
entry:
  br i1 false, label %b1, label %b2

b1:
  %v10 = load i8, ptr addrspace(4) %p1, align 2
  br label %b3

b2:
  br label %b3

b3:
  store i32 0, ptr %p2, align 2
  ret void
}
