; expect: invalid
; Even an unchanged store to a constant is undefined.
@c = constant i32 5

define void @src() {
  ret void
}

define void @tgt() {
  store i32 5, ptr @c, align 4
  ret void
}
