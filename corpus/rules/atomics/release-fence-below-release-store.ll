; expect: valid
; The store releases all that the fence did, and the fence now covers more.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  fence release
  store atomic i32 2, ptr @x release, align 4
  ret void
}

define void @tgt() {
  store atomic i32 2, ptr @x release, align 4
  fence release
  ret void
}
