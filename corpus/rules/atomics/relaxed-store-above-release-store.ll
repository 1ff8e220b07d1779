; expect: valid
; A release orders only what comes before it; RC11 allows this swap.

@x = external global i32, align 4
@y = external global i32, align 4

define void @src() {
  store atomic i32 1, ptr @x release, align 4
  store atomic i32 2, ptr @y monotonic, align 4
  ret void
}

define void @tgt() {
  store atomic i32 2, ptr @y monotonic, align 4
  store atomic i32 1, ptr @x release, align 4
  ret void
}
