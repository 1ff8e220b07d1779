; expect: invalid
; The offset applies after the load.
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 -2
  %v = load i16, ptr %q, align 2
  %r = sext i16 %v to i64
  ret i64 %r
}
