; A call that may synchronize may see any memory that has escaped.

target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare i32 @f.callee2() nounwind willreturn nofree argmemonly

define void @f(ptr addrspace(5) %p3) {
entry:
  br i1 false, label %b1, label %b2

b1:
  store i32 0, ptr addrspace(5) %p3, align 4
  br label %b3

b2:
  store i32 0, ptr addrspace(5) %p3, align 4
  %v19 = call i32 @f.callee2()
  br label %b3

b3:
  ret void
}
