; expect: valid
; The callee cannot write bytes that are read through %p.
declare void @g()

define i32 @src(ptr noalias dereferenceable(4) align 4 %p) {
  call void @g() nounwind willreturn
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

define i32 @tgt(ptr noalias dereferenceable(4) align 4 %p) {
  %v = load i32, ptr %p, align 4
  call void @g() nounwind willreturn
  ret i32 %v
}
