; expect: valid
; The fourth byte is in the same aligned word.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %v = load i24, ptr %p, align 4
  %r = zext i24 %v to i32
  ret i32 %r
}
