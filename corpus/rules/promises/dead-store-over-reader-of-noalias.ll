; expect: never-invalid
; If %p1 reaches the byte that is written through %p0, the callee may not read it.

declare i32 @f.callee1(ptr) nounwind willreturn argmemonly readonly

define void @src(ptr %p0, ptr noalias %p1) {
entry:
  store i8 0, ptr %p0, align 1
  %v18 = call i32 @f.callee1(ptr %p1)
  store i8 0, ptr %p0, align 1
  ret void
}

define void @tgt(ptr %p0, ptr noalias %p1) {
entry:
  %v18 = call i32 @f.callee1(ptr %p1)
  store i8 0, ptr %p0, align 1
  ret void
}
