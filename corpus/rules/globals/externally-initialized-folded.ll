; expect: invalid
; The initializer may be replaced before the program starts.
@c = externally_initialized constant i32 5

define i32 @src() {
  %v = load i32, ptr @c, align 4
  ret i32 %v
}

define i32 @tgt() {
  %v = load i32, ptr @c, align 4
  ret i32 5
}
