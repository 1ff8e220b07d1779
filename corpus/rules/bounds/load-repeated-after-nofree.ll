; expect: valid
; A callee that neither frees nor synchronizes leaves the object there.
declare void @g()

define void @src(ptr %p) {
  %a = load i32, ptr %p, align 4
  call void @g() nofree nosync
  ret void
}

define void @tgt(ptr %p) {
  %a = load i32, ptr %p, align 4
  call void @g() nofree nosync
  %b = load i32, ptr %p, align 4
  ret void
}
