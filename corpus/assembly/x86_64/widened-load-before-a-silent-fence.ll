; expect: never-invalid
; The first load is widened over the bytes of the second.
; The assembly is from `llc-22 -O2`.
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(ptr %p0) {
entry:
  %v0 = getelementptr i8, ptr %p0, i64 12
  %v1 = load i16, ptr %v0, align 4
  %v2 = zext i16 %v1 to i32
  %v3 = shl i32 %v2, 16
  fence release
  fence acquire
  %v6 = getelementptr i8, ptr %p0, i64 14
  %v7 = load i16, ptr %v6, align 1
  %v8 = zext i16 %v7 to i32
  %v9 = or i32 %v3, %v8
  ret i32 %v9
}
