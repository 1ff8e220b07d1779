; expect: invalid bounds
; The fourth byte may be on another page.
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p) {
  %v = load i24, ptr %p, align 1
  %r = zext i24 %v to i32
  ret i32 %r
}
