; expect: valid
; An unused slot does nothing.

define void @src() {
  ret void
}

define void @tgt() {
  %a = alloca [1000000000 x i8]
  ret void
}
