; expect: never-invalid
; DSE does this.

@flag = external global i32, align 4

define void @src() {
entry:
  store atomic i32 2147483647, ptr @flag syncscope("singlethread") unordered, align 4
  store i8 0, ptr @flag, align 1
  ret void
}

define void @tgt() {
entry:
  store atomic i32 2147483392, ptr @flag syncscope("singlethread") unordered, align 4
  ret void
}
