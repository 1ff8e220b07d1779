; expect: valid
; The block lies above the return address.
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr byval([3 x i32]) align 8 %s) {
  %q = getelementptr inbounds i8, ptr %s, i64 4
  %v = load i32, ptr %q, align 4
  ret i32 %v
}
