; expect: valid
; The fence is no instruction, and the second load is after it. The assembly is from `llc-19 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %p0, ptr %v4) {
entry:
  %v1 = load i16, ptr %p0, align 4
  %v2 = zext i16 %v1 to i32
  %v3 = shl i32 %v2, 16
  store atomic i32 0, ptr %v4 release, align 4
  fence acquire
  %v8 = load i16, ptr %p0, align 2
  %v9 = zext i16 %v8 to i32
  %v10 = or i32 %v3, %v9
  ret i32 %v10
}
