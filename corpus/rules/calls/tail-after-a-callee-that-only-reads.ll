; expect: never-invalid
; The first callee can keep the alloca only by unwinding, and then the second is not called.
target triple = "x86_64-unknown-linux-gnu"

@f.g0 = external global [4 x i64], align 16

declare i32 @f.callee0(ptr) local_unnamed_addr readonly
declare i32 @f.callee1(ptr) local_unnamed_addr

define void @src() {
entry:
  %v0 = alloca [8 x i32], align 4
  %v2 = call i32 @f.callee0(ptr %v0)
  %v16 = call i32 @f.callee1(ptr @f.g0)
  ret void
}

define void @tgt() {
entry:
  %v0 = alloca [8 x i32], align 4
  %v2 = call i32 @f.callee0(ptr %v0)
  %v16 = tail call i32 @f.callee1(ptr @f.g0)
  ret void
}
