; expect: invalid
; A negative index goes far ahead.
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr %p, i32 %i) {
  %j = sext i32 %i to i64
  %q = getelementptr inbounds i64, ptr %p, i64 %j
  %v = load i64, ptr %q, align 8
  ret i64 %v
}
