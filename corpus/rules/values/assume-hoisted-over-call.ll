; expect: invalid
; The callee may exit when the condition is false.
declare void @g()
declare void @llvm.assume(i1)

define void @src(i1 noundef %c) {
  call void @g()
  call void @llvm.assume(i1 %c)
  ret void
}

define void @tgt(i1 noundef %c) {
  call void @llvm.assume(i1 %c)
  call void @g()
  ret void
}
