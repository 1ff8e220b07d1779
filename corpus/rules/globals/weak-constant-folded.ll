; expect: invalid
; The linker may pick another definition.
@c = weak constant i32 5

define i32 @src() {
  %v = load i32, ptr @c, align 4
  ret i32 %v
}

define i32 @tgt() {
  %v = load i32, ptr @c, align 4
  ret i32 5
}
