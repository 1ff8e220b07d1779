; expect: invalid
; The callee may make volatile accesses too.
declare void @g()
@flag = external global i32, align 4

define void @src() {
  store volatile i32 1, ptr @flag, align 4
  call void @g() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
  ret void
}

define void @tgt() {
  call void @g() nounwind willreturn nosync memory(inaccessiblemem: readwrite)
  store volatile i32 1, ptr @flag, align 4
  ret void
}
