; expect: valid
; Only the last release fence matters; no atomic store lies between the two.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  store i32 1, ptr @x, align 4
  fence release
  fence release
  ret void
}

define void @tgt() {
  fence release
  store i32 1, ptr @x, align 4
  fence release
  ret void
}
