; expect: valid
; A constant is never written.
@c = constant i32 5, align 4

define i32 @src() {
  %v = load atomic i32, ptr @c monotonic, align 4
  ret i32 %v
}

define i32 @tgt() {
  ret i32 5
}
