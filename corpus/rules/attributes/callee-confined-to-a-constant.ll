; expect: never-invalid
; A callee that touches only a constant has no effect.
target triple = "aarch64-unknown-linux-gnu"

@f.g0 = constant [4 x i64] zeroinitializer, align 16

declare i32 @f.callee0(ptr) local_unnamed_addr argmemonly

define void @src() {
entry:
  %v6 = call i32 @f.callee0(ptr @f.g0)
  ret void
}

define void @tgt() nofree nosync readnone {
entry:
  %v6 = call i32 @f.callee0(ptr @f.g0)
  ret void
}
