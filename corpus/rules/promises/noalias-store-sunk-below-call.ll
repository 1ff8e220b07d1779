; expect: valid
; The callee returns and cannot reach %p.
declare void @g()

define void @src(ptr noalias %p) {
  store i32 1, ptr %p, align 4
  call void @g() nounwind willreturn
  ret void
}

define void @tgt(ptr noalias %p) {
  call void @g() nounwind willreturn
  store i32 1, ptr %p, align 4
  ret void
}
