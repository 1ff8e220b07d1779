; expect: valid
; Only the first acquire fence matters; no atomic load lies between the two.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  fence acquire
  fence acquire
  store i32 3, ptr @x, align 4
  ret void
}

define void @tgt() {
  fence acquire
  store i32 3, ptr @x, align 4
  fence acquire
  ret void
}
