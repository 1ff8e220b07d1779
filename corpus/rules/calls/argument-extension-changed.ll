; expect: invalid
; The callee is passed other upper bits.
declare void @byte(i8)

define void @src(i8 %x) {
  call void @byte(i8 signext %x)
  ret void
}

define void @tgt(i8 %x) {
  call void @byte(i8 zeroext %x)
  ret void
}
