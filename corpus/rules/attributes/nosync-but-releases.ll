; expect: invalid
; A release store synchronizes.
@flag = external global i32, align 4

define void @src() {
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt() nosync {
  store atomic i32 1, ptr @flag release, align 4
  ret void
}
